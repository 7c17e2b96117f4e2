#!/usr/bin/env bash
# Compiles the shaders of every effect to SPIR-V, and turns them into HLSL and Metal. It checks
# their compute shaders with the reference compiler, which is stricter than most drivers.
# Usage: shaders_test.sh MOTE
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for script in effects/*.particle; do
    "$1" shader "$script" --merged --device gpu --out "$work/$(basename "$script" .particle)" >/dev/null
done
# Many systems have the same shader.
distinct() { sha256sum "$@" | sort | uniq --check-chars=64 | cut -c67-; }
mapfile -t shaders < <(distinct "$work"/*/*.{vert,frag})
mapfile -t compute < <(distinct "$work"/*/*.comp)
((${#shaders[@]} >= 100 && ${#compute[@]} >= 100))

# shellcheck disable=SC2016
printf '%s\0' "${shaders[@]}" | xargs -0 -n 1 -P 2 bash -ec '
    glslangValidator --quiet -V "$0" -o "$0.spv"
    spirv-cross "$0.spv" --hlsl --shader-model 50 --output "$0.hlsl"
    spirv-cross "$0.spv" --msl --output "$0.metal"
    grep -q "SPIRV_Cross_Output main" "$0.hlsl"
    grep -q "main0_out main0" "$0.metal"'
glslangValidator "${compute[@]}" >"$work/log" || { grep -B1 ERROR "$work/log"; exit 1; }
echo "${#shaders[@]} shaders became SPIR-V, HLSL and Metal, and ${#compute[@]} compute shaders are valid."
