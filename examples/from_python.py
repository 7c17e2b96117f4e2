#!/usr/bin/env python3
"""Plays a script through ctypes: from_python.py LIBMOTE_C SCRIPT SYSTEM"""

import ctypes
import sys
from ctypes import POINTER, byref, c_char_p, c_double, c_float, c_int, c_size_t, c_uint32, c_uint64, c_void_p


class Diagnostic(ctypes.Structure):
    _fields_ = [
        ("is_error", c_int),
        ("line", c_uint32),
        ("column", c_uint32),
        ("file", c_char_p),
        ("message", c_char_p),
        ("text", c_char_p),
    ]


class InstanceInfo(ctypes.Structure):
    _fields_ = [
        ("live", c_uint64),
        ("emitted", c_uint64),
        ("dropped", c_uint64),
        ("time", c_double),
        ("bounds_min", c_float * 3),
        ("bounds_max", c_float * 3),
        ("is_finished", c_int),
    ]


def load(path: str) -> ctypes.CDLL:
    """Opens the library. Without these declarations, ctypes would pass every number as an int."""
    mote = ctypes.CDLL(path)
    mote.mote_status_text.argtypes = [c_int]
    mote.mote_status_text.restype = c_char_p
    mote.mote_library_create.argtypes = [c_void_p, POINTER(c_void_p)]
    mote.mote_library_load.argtypes = [c_void_p, c_char_p]
    mote.mote_library_diagnostics.argtypes = [c_void_p, POINTER(POINTER(Diagnostic)), POINTER(c_size_t)]
    mote.mote_world_create.argtypes = [c_void_p, POINTER(c_void_p)]
    mote.mote_spawn.argtypes = [c_void_p, c_void_p, c_char_p, c_void_p, c_void_p, POINTER(c_uint64)]
    mote.mote_world_update.argtypes = [c_void_p, c_double]
    mote.mote_get_info.argtypes = [c_void_p, c_uint64, POINTER(InstanceInfo)]
    for destroy in (mote.mote_world_destroy, mote.mote_library_destroy):
        destroy.argtypes = [c_void_p]
        destroy.restype = None
    return mote


def main(path: str, script: str, system: str) -> int:
    mote = load(path)

    def check(status: int) -> None:
        if status != 0:
            raise RuntimeError(mote.mote_status_text(status).decode())

    library, world, instance = c_void_p(), c_void_p(), c_uint64()
    check(mote.mote_library_create(None, byref(library)))
    loaded: int = mote.mote_library_load(library, script.encode())
    diagnostics, count = POINTER(Diagnostic)(), c_size_t()
    check(mote.mote_library_diagnostics(library, byref(diagnostics), byref(count)))
    for diagnostic in diagnostics[: count.value]:
        print(diagnostic.text.decode(), file=sys.stderr)
    check(loaded)

    check(mote.mote_world_create(None, byref(world)))
    check(mote.mote_spawn(world, library, system.encode(), None, None, byref(instance)))
    for _ in range(120):
        check(mote.mote_world_update(world, 1 / 60))
    info = InstanceInfo()
    check(mote.mote_get_info(world, instance, byref(info)))
    print(f"{info.live} particles after {info.time:.1f} s, up to a height of {info.bounds_max[1]:.0f}")

    mote.mote_world_destroy(world)
    mote.mote_library_destroy(library)
    return 0 if info.live > 0 else 1


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    sys.exit(main(*sys.argv[1:]))
