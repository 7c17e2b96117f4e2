#!/usr/bin/env bash
# Installs what is missing and builds build/bin/mote.
source "$(dirname "$0")/common.sh"

need_libraries
configure build -S . -DCMAKE_BUILD_TYPE=Release
build build mote
