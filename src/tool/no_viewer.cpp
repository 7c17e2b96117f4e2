// `mote view` in a build with MOTE_VIEWER off.
#include "tool/options.hpp"

namespace mote::tool {

int view(const Options& /*options*/) {
    throw Stop("this mote was built without the viewer; configure it with -DMOTE_VIEWER=ON, which "
               "needs SDL2 and Dear ImGui, or draw into a file with 'mote render'");
}

} // namespace mote::tool
