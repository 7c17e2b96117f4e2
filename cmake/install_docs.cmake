# Installs the documentation so that every link in it leads to an installed file.
install(FILES README.md CONTRIBUTING.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN *.md EXCLUDE)
install(DIRECTORY examples TYPE DOC PATTERN __pycache__ EXCLUDE)

file(RELATIVE_PATH docs_to_effects ${CMAKE_INSTALL_FULL_DOCDIR}/docs ${CMAKE_INSTALL_FULL_DATADIR}/mote/effects)
file(RELATIVE_PATH docs_to_include ${CMAKE_INSTALL_FULL_DOCDIR}/docs ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(GLOB pages RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page ${pages})
    file(READ ${page} text)

    # A source file that a page links to is installed beside the pages.
    string(REGEX MATCHALL "\\(\\.\\./(bench|cmake|scripts|src|tests)/[^)#]+" links "${text}")
    foreach(link ${links})
        string(REPLACE "(../" "" source ${link})
        get_filename_component(folder ${source} DIRECTORY)
        if(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/${source})
            install(DIRECTORY ${source} DESTINATION ${CMAKE_INSTALL_DOCDIR}/${folder})
        else()
            install(FILES ${source} DESTINATION ${CMAKE_INSTALL_DOCDIR}/${folder})
        endif()
    endforeach()

    # The effects and the headers are installed elsewhere, so links to them are changed.
    string(REPLACE "](../effects" "](${docs_to_effects}" text "${text}")
    string(REPLACE "](../include" "](${docs_to_include}" text "${text}")
    file(WRITE ${PROJECT_BINARY_DIR}/installed/${page} "${text}")
    install(FILES ${PROJECT_BINARY_DIR}/installed/${page} DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs)
endforeach()
