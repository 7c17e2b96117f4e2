// For a build without mote::gl.
#include "tool/options.hpp"

namespace mote::tool {

int render(const Options& /*options*/) {
    throw Stop(
        "this mote was built without OpenGL, so it has only check, sim, shader and describe");
}

int bake(const Options& options) {
    return render(options);
}

int view(const Options& options) {
    return render(options);
}

} // namespace mote::tool
