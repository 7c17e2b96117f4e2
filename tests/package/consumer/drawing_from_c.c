/* With no context there is no simulator, but the one library still makes a world. */
#include <mote/mote_gl.h>

int main(void) {
    mote_gl_simulator* simulator = NULL;
    mote_world* world = NULL;
    const int worked =
        mote_gl_simulator_create(&simulator) == MOTE_UNSUPPORTED &&
        mote_gl_world_create(simulator, MOTE_SIMULATION_GPU, NULL, &world) == MOTE_OK &&
        mote_world_update(world, 0.1) == MOTE_OK;
    mote_world_destroy(world);
    return worked ? 0 : 1;
}
