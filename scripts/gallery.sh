#!/usr/bin/env bash
# Renders the effects into docs/pictures, and writes docs/gallery.md.
# Given names, such as "rain snow", it renders only those; "none" only writes the page.
# MOTE names a tool that is already built.
source "$(dirname "$0")/common.sh"

if [[ -z ${MOTE:-} ]]; then
    scripts/build.sh
    MOTE=build/bin/mote
fi
need imagemagick webp

wanted=" $* "
scenery=gallery size=1200x800 quality=66 fps=25
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# film NAME DISSOLVE POSTER ARGUMENTS…
# The last DISSOLVE frames fade into the first, which closes the loop, and it opens at frame POSTER.
film() {
    local name=$1 dissolve=$2 poster=$3 frames frame index count parts=()
    shift 3
    mkdir "$work/$name"
    # Twice the size and then halved, since the tool does not antialias.
    "$MOTE" "$@" --size "$size" --out "$work/$name/%04d.png"
    mogrify -scale 50% -alpha off -format ppm "$work/$name"/*.png
    frames=("$work/$name"/*.ppm)
    count=$((${#frames[@]} - dissolve))
    for ((index = 0; index < dissolve; ++index)); do
        composite -blend $((100 * (index + 1) / (dissolve + 1))) \
            "${frames[index]}" "${frames[count + index]}" "${frames[index]}"
    done
    # Each frame is compressed whole: lossy differences leave blocks behind in slow smoke.
    for frame in "${frames[@]:poster:count-poster}" "${frames[@]:0:poster}"; do
        cwebp -quiet -q "$quality" -m 5 -sharp_yuv "$frame" -o "$frame.webp"
        parts+=(-frame "$frame.webp" "+$((1000 / fps))+0+0+0-b")
    done
    webpmux "${parts[@]}" -loop 0 -o "docs/pictures/$name.webp"
    rm -r "${work:?}/$name"
}

# show NAME DISSOLVE POSTER FLAGS TEXT
show() {
    local name=${1,,} arguments
    name=${name// /_}
    read -ra arguments <<<"render effects/$scenery.particle --system ${1// /}/Scene --fps $fps $4"
    if [[ $wanted == "  " || $wanted == *" $name "* ]]; then
        film "$name" "$2" "$3" "${arguments[@]}"
    fi
    cat >>"$work/gallery.md" <<END

### $1

![$1](pictures/$name.webp)

$5

The script is [effects/$name.particle](../effects/$name.particle).

\`\`\`sh
mote ${arguments[*]} --out $name.webp
\`\`\`
END
}

cat >"$work/gallery.md" <<'END'
# Gallery

<!-- Made by scripts/gallery.sh; edit that instead. -->

Twenty-one effects come with Mote, in the [effects](../effects) folder: ten for [the world](#the-world), ten for
[combat](#combat), and one for [the GPU](#on-the-gpu). Each is the first system in its script. To tune one while it plays,
open it in [the viewer](viewer.md), as in `mote view effects/campfire.particle`. `effects/source/make.py` generates all their
textures and meshes.

`scripts/gallery.sh` renders each picture with the command shown under it, at twice the final size. It then halves the
size, cross-fades the end of most animations into their start so that they loop, and compresses them.

## The world

The materials of these ten are in [effects.material](../effects/effects.material). The scenery in the pictures is made
of particles too, and is kept separately in [gallery.particle](../effects/gallery.particle).
END

show Explosion 0 13 "--time 3.2 --eye 0,190,1080 --target 0,185,0 --background 0.07,0.06,0.085" \
    "The explosion has twelve members, which are systems that play together, and some of them start after a delay. The fireball is a flipbook with premultiplied alpha, so it can glow at first and then turn to soot. Unseen fragments leave arms of fire behind them, using \`rate_over_distance\`. The rubble is meshes with trails, and the dust is soft particles that a \`SpeedCurve\` brings to a stop."
show Campfire 3 20 "--skip 3 --time 5.6 --eye 0,175,420 --target 0,70,0 --background 0.03,0.035,0.06" \
    "The flames are a flipbook, and \`blend\` fades each of its frames into the next. Their \`ColourCurve\` goes above 1, which makes the brightest parts yellow. \`Wind\` carries the embers up, and \`CurlNoise\` makes them swirl."
show Portal 8 20 "--skip 3 --time 5.4 --eye 190,30,590 --target 0,-14,0 --background 0.015,0.012,0.04" \
    "Particles with trails spawn on a hoop, which is a \`MeshSurface\` emitter, and a \`Vortex\` drives them around it. A \`SpinCurve\` makes the spirals spin faster as they shrink. An \`Attractor\` pulls in the surrounding dust, and kills it at the centre."
show Fireworks 4 20 "--skip 4.88 --time 8.04 --eye 0,330,1380 --target 0,345,0" \
    "The fireworks are a chain of \`SubEmitter\` affectors, which spawn new particles when others are born or die. Each shell passes its colour on to its stars and their trails."
show Waterfall 6 10 "--skip 4 --time 6 --eye 80,330,600 --target 0,100,-10 --background 0.03,0.055,0.07" \
    "Stretched sprites of foam pour from a \`Line\` emitter. They slide over the rocks, which are a \`distance_grid\` collider. Sub-emitters spawn spray where the water collides, and froth where it dies."
show Tornado 8 30 "--skip 5 --time 7.8 --eye 0,70,900 --target 30,205,0" \
    "A \`VectorField\` whirls the funnel around its bent centre line. A \`Vortex\` lifts dust and tumbling planks."
show Rocket 8 44 "--skip 0.2 --time 3.6 --move 400,0,0 --eye 1150,-260,560 --target 640,0,0" \
    "The smoke uses \`rate_over_distance\`, so it has no gaps however fast the rocket flies. The sparks take on some of the rocket's speed through \`inherit_velocity\`, and the fins leave ribbons. A named parameter, \`throttle\`, lets the game control the flame's spawn rate and colour."
show Sparks 3 10 "--skip 1.6 --time 3.24 --eye 130,130,450 --target 92,60,0 --background 0.025,0.028,0.04" \
    "Sparks with trails bounce off three colliders: a plane, a capsule and a box. Some of them split into more sparks as they die. A looping \`rate_key\` curve varies the spawn rate, as if the metal were pressed against the wheel and then eased off."
show Rain 0 0 "--skip 3 --time 4.4 --eye 40,150,540 --target 0,92,0 --background 0.035,0.05,0.08" \
    "Stretched drops die when they hit a plane, a sphere or a box. Sub-emitters then spawn splashes and ripples that are aligned with the surface. In a game, \`SceneCollider\` does the same with the game's own geometry."
show Snow 10 20 "--skip 6 --time 8.4 --eye 0,130,720 --target 0,120,0" \
    "Gusts of \`Wind\` and the turbulence of \`CurlNoise\` carry the flakes, and a \`SpeedLimit\` keeps them slow. They settle on the ground, which is a \`height_field\` collider."

cat >>"$work/gallery.md" <<'END'

## Combat

Each of these ten plays once, in layers: a warning, an impact, and a fade. They show what [materials](materials.md) and
[code](code.md) can do. Their materials are in [combat.material](../effects/combat.material), and their scenery is in
[arena.particle](../effects/arena.particle). The scenery is `lit`, so the effects' own lights fall on it.

Most layers are a grey texture, which a `shade` block colours from a `ramp` named `heat`. Change that ramp to recolour
them. They blend by alpha and have deep colours at their edges, so they show against a bright scene too.
END

scenery=arena size=720x480 quality=46
glow="--background 0.04,0.04,0.06 --bloom --tone-map"
show Slash 0 8 "--time 1.2 --eye 30,230,640 --target 25,85,0 $glow" \
    "The stroke is a still mesh. A \`shade\` block paints a crescent that races round it, and wears it away along the streaks of a texture. A darker stroke lies underneath. The sparks have \`trail_outlives\`, so their trails do not vanish with them."
show Hit 0 4 "--time 1.2 --eye 60,50,560 --target 0,0,0 $glow" \
    "A dark star behind the bright one gives it contrast. A \`haze\` texture sends a wave through the scene, and \`light_range\` makes the flash light it. The soot has a \`dissolve\` texture, whose \`edge_colour\` makes it burn away."
show Muzzle 0 1 "--time 1.2 --eye 130,40,330 --target 35,5,0 $glow" \
    "Each flame is one grey texture, which a \`flow\` texture bends, a \`ramp\` colours and a \`dissolve\` eats away. The smoke and the casing are \`lit\`. The last wisp is a ribbon, which \`ribbon_segments\` makes smooth."
# The longer ones have fewer frames a second, which keeps their files small.
fps=20
show Beam 0 24 "--time 3 --eye 20,110,880 --target 225,0,0 $glow" \
    "A \`Beam\` holds ribbons between the source and the parameter \`target\`. The widest has five texture units, three of which move with \`scroll_anim\`. \`ribbon_uv tile\` keeps their pattern the same size at any length, and \`ribbon_width_key\` narrows the ends."
show Lightning 0 15 "--time 2.4 --eye 0,330,1200 --target 0,255,0 $glow" \
    "The bolt is a \`Beam\` with \`noise\`. Its forks, and the arcs on the ground, are the trails of particles that code makes swerve. The cloud has six-way maps, and unseen particles with a \`light_range\` flash inside it."
show Shield 0 28 "--time 3.3 --eye 0,200,590 --target 10,95,0 $glow" \
    "The skin is a faint mesh, which \`rim_colour\` outlines and a \`dissolve\` burns away. On a second mesh, \`shade\` lights the cells one by one, and spreads a ripple from the direction that the parameter \`blow\` gives."
show Heal 0 17 "--time 2.8 --eye 0,270,650 --target 0,115,0 $glow" \
    "A \`shade\` block writes the runes round their circle. Two textures with \`scroll_anim\` climb a tube. Code winds three wisps upwards, and \`trail_facing fixed\` keeps their trails upright."
show Loot 0 44 "--time 3.4 --eye 125,220,740 --target 125,120,0 $glow" \
    "The coins are \`lit\` meshes with a \`normal_map\`. Each has an \`attribute\` that says how long it bounces before code steers it to the parameter \`target\`. There \`kill\` ends it, and sub-emitters make it flash."
show "Smoke Lit" 0 44 "--time 5 --eye 40,200,920 --target 40,210,0 $glow" \
    "The smoke has six-way maps, so the sun lights it from above and the fire's lights from below. \`motion_vectors\` carry each of its nine frames into the next, and \`camera_fade\` keeps it from filling the screen. A \`haze\` texture bends the wall behind it."
show Confetti 0 14 "--time 3.4 --eye 0,115,1000 --target 0,115,0 --background 0.96,0.94,0.9" \
    "This one is 2D: its emitters and its \`CurlNoise\` are \`flat\`. An \`attribute\` holds how far each scrap has turned over, which sets its height and its shade. The streamers are trails, and \`trail_uv tile\` repeats one twist along them."

cat >>"$work/gallery.md" <<'END'

## On the GPU

This one has `simulation gpu`, so it [plays on the GPU](gpu.md) wherever there is one. The playground leaves it out, because
a browser would play its million particles on the CPU.
END

scenery=gallery size=1200x800 quality=50 fps=15
show Flow 8 10 "--skip 4.4 --time 7 --eye 0,0,1050 --target 0,-10,0 --background 0.01,0.01,0.025 --tone-map" \
    "A million specks are born on three thin hoops, and code carries them along a \`curl\` field. Neighbours stay together, so the field folds each hoop's stream into a veil, which is brightest where it is seen edge on. The parameter \`density\` gives fewer and brighter specks."

cp "$work/gallery.md" docs/gallery.md
echo "The gallery is $PWD/docs/gallery.md"
