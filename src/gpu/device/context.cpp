#include "gpu/device/context.hpp"

namespace mote::detail::gpu {

namespace {

/// Editing effects for a long time would otherwise fill the device with old ones.
constexpr std::size_t most_shaders = 1024;

} // namespace

Shader::Shader(Context& its_context, ShaderText its_text)
    : context(its_context), text(std::move(its_text)), id(context.device()->compile(text.source)) {
    ++context.statistics.shaders;
}

Shader::~Shader() {
    if (id && context.device() != nullptr) {
        context.device()->release_shader(*id);
    }
}

Context::~Context() {
    is_lost_ = is_lost_ || device_->is_lost();
    shaders_.clear();
    if (is_lost_) {
        device_->abandon();
    }
}

void Context::enter() {
    if (entries_++ == 0) {
        is_lost_ = is_lost_ || device_->is_lost();
    }
}

void Context::leave() {
    if (--entries_ == 0 && !is_lost_) {
        device_->leave();
    }
}

std::shared_ptr<const Shader> Context::shader_for(const Trace& trace) {
    static_assert(std::has_unique_object_representations_v<TraceNode>);
    const std::string_view key(
        static_cast<const char*>(static_cast<const void*>(trace.nodes.data())),
        trace.nodes.size() * sizeof(TraceNode));
    auto found = shaders_.find(key);
    if (found == shaders_.end()) {
        if (shaders_.size() == most_shaders) {
            shaders_.erase(std::ranges::min_element(
                shaders_, {}, [](const auto& entry) { return entry.second.last_use; }));
        }
        found = shaders_.emplace(key, Compiled{}).first;
    }
    auto& [shader, tuned, last_use] = found->second;
    bool is_current = shader != nullptr;
    for (std::size_t index = 0; shader && index < shader->text.settings.size(); ++index) {
        if (const auto [place, value] = shader->text.settings[index];
            trace.constants[place] != value) {
            tuned.insert(place);
            is_current = false;
        }
    }
    if (!is_current) {
        shader = std::make_shared<const Shader>(*this, print_compute_shader(trace, tuned));
    }
    last_use = ++uses_;
    return shader;
}

void Context::report(const std::string& problem) {
    if (reported_.insert(problem).second) {
        problems.push_back(problem);
    }
}

} // namespace mote::detail::gpu
