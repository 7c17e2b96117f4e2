// Links each optional library, and what it needs in turn.
#include <mote/gl/renderer.hpp>
#include <mote/image/codec.hpp>
#include <mote/mesh/obj.hpp>

int main() {
    mote::gl::Renderer().draw(mote::World(), mote::Camera());
    const mote::Result<std::string> png = mote::encode_png(mote::soft_sprite());
    return mote::decode_image(*png, 1 << 20) &&
                   mote::decode_obj("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")
               ? 0
               : 1;
}
