#!/usr/bin/env bash
# Compiles the shaders of every effect to SPIR-V, and turns them into HLSL and Metal.
# Usage: shaders_test.sh MOTE
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for script in effects/*.particle; do
    "$1" shader "$script" --merged --out "$work/$(basename "$script" .particle)" >/dev/null
done
# Many systems have the same shader.
mapfile -t shaders < <(sha256sum "$work"/*/* | sort | uniq --check-chars=64 | cut -c67-)
((${#shaders[@]} >= 100))

# shellcheck disable=SC2016
printf '%s\0' "${shaders[@]}" | xargs -0 -n 1 -P 2 bash -ec '
    glslangValidator --quiet -V "$0" -o "$0.spv"
    spirv-cross "$0.spv" --hlsl --shader-model 50 --output "$0.hlsl"
    spirv-cross "$0.spv" --msl --output "$0.metal"
    grep -q "SPIRV_Cross_Output main" "$0.hlsl"
    grep -q "main0_out main0" "$0.metal"'
echo "${#shaders[@]} shaders became SPIR-V, HLSL and Metal."
