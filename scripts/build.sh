#!/usr/bin/env bash
# Installs what is missing and builds build/bin/mote and the libraries.
source "$(dirname "$0")/common.sh"

need_libraries
configure build -S . -DCMAKE_BUILD_TYPE=Release
build build mote mote_c
