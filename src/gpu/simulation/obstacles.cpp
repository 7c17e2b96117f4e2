#include "gpu/simulation/obstacles.hpp"

namespace mote::detail::gpu {

namespace {

// Bodies of one kind have one shape and one sort of motion, and so share their code in the shader.
// Each body that has a grid is a kind of its own.
constexpr Word motions = 3;
constexpr Word plain_kinds = motions * static_cast<Word>(Shape::height_field);

bool has_grid(const Body& body) {
    return body.solid.shape() >= Shape::height_field;
}

Body example_of(Word plain_kind) {
    return {.solid = {static_cast<Shape>(plain_kind / motions), {}, 0, {}, {}},
            .frame = {},
            .moves = plain_kind % motions >= 1,
            .spins = plain_kind % motions == 2};
}

struct TracedNode {
    Vector low;
    Vector high;
    Real speed;
    Bits next;
    Bits body;
};
static_assert(sizeof(TracedNode) == sizeof(BodyNode));

/// The scene in the device's tables. Each body's row is its kind, and then its measurements.
class SceneTables {
public:
    SceneTables(const CollisionScene& scene, Launcher& launcher) : tables_(launcher.tables.buffer) {
        std::vector<Word> rows;
        std::vector<Body> with_grids;
        for (Body body : scene.bodies) {
            const Word kind = has_grid(body) ? plain_kinds + static_cast<Word>(with_grids.size())
                                             : static_cast<Word>(body.solid.shape()) * motions +
                                                   (body.moves ? 1U : 0U) + (body.spins ? 1U : 0U);
            if (has_grid(body)) {
                with_grids.push_back(body);
            } else {
                launcher.context.obstacle_kinds |= 1U << kind;
            }
            rows.push_back(kind);
            for_measurements(body,
                             [&](float number) { rows.push_back(std::bit_cast<Word>(number)); });
        }
        for (Word kind = 0; kind < plain_kinds; ++kind) {
            if ((launcher.context.obstacle_kinds >> kind & 1U) != 0) {
                kinds_.emplace_back(kind, example_of(kind));
            }
        }
        for (Word index = 0; index < with_grids.size(); ++index) {
            kinds_.emplace_back(plain_kinds + index, with_grids[index]);
        }

        launcher.tables.may_change = true;
        first_row_ = launcher.place(std::as_bytes(std::span(rows)));
        row_words_ = constant(rows.size() / std::max<std::size_t>(scene.bodies.size(), 1));
        first_node_ = launcher.place(std::as_bytes(scene.tree));
        launcher.tables.may_change = false;
        for (const Grid<float>& grid : scene.grids) {
            launcher.tables.keep(grid);
        }
    }

    [[nodiscard]] bool has_no_kinds() const { return kinds_.empty(); }
    [[nodiscard]] TracedNode node(Bits index) const {
        return tables_.load<TracedNode>(first_node_ + index * literal(words_in<TracedNode>));
    }

    /// Calls `visit(body)` in a branch for each kind. Of what was made outside, it may change only
    /// `state`.
    void with_body(Bits index, const auto& visit, auto& state) const {
        const Bits row = first_row_ + index * row_words_;
        const Bits own_kind = tables_.load(row);
        for (const std::pair<Word, Body>& kind : kinds_) {
            const auto load_and_visit = [&] {
                BodyOf<Real> body = traced_body(kind.second);
                std::size_t place = 0;
                for_measurements(body, [&](Real& number) {
                    number = tables_.load<Real>(row + literal(++place));
                });
                visit(body);
            };
            when(own_kind == literal(kind.first), load_and_visit, state);
        }
    }

private:
    const DeviceBuffer& tables_;
    std::vector<std::pair<Word, Body>> kinds_;
    Bits first_row_{};
    Bits row_words_{};
    Bits first_node_{};
};

} // namespace

void sweep_obstacles(const Job& job, const PreparedSceneCollider& collider, const Path<Real>& path,
                     Hit<Real>& hit) {
    const CollisionScene& scene = job.system.bound.scene;
    const SceneTables tables(scene, job.launcher);
    if (tables.has_no_kinds()) {
        return;
    }
    const Body::Ball<Real> ball = Body::ball_around(path, collider.crosses, collider.response);
    const Real ago = path.seconds + path.surroundings.lag;
    Real taken_index = -1.0F;
    const auto sweep_body = [&](Bits index) {
        Hit<Real> own;
        const auto sweep = [&](const BodyOf<Real>& body) {
            when(
                body.may_hit(path, collider.crosses, collider.response),
                [&] { body.sweep(path, collider.crosses, collider.response, own); }, own);
        };
        tables.with_body(index, sweep, own);
        take_if_first(hit, taken_index, own, to_float(index), Truth(true));
    };

    Bits index{};
    const auto visit_node = [&] {
        const TracedNode node = tables.node(index);
        const Truth is_near = reaches(node, ball, ago);
        index += literal(1);
        when(is_near && node.next == index, [&] { sweep_body(node.body); }, hit, taken_index);
        index = select(is_near, index, node.next);
    };
    repeat([&] { return index < constant(scene.tree.size()); }, visit_node, index, hit,
           taken_index);
}

} // namespace mote::detail::gpu
