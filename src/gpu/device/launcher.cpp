#include "gpu/device/launcher.hpp"

#include "core/text.hpp"

namespace mote::detail::gpu {

std::size_t Launcher::queue(std::string_view job, const Threads& threads,
                            const std::function<void()>& thread, const DeviceBuffer* watched) {
    if (context.device() == nullptr) {
        fail(lost_context);
    }
    if (has_failed()) {
        return 0;
    }
    Trace trace([&](std::span<const std::byte> table, TraceValue index) {
        return tables.buffer.load(place(table) + Bits::of(index)).value();
    });
    thread();
    if (trace.fault != Trace::Fault::none) {
        fail(trace.fault == Trace::Fault::too_long
                 ? concat("its shader would have more than ", Trace::most_nodes, " operations")
                 : "one of its behaviours cannot be traced");
    }
    if (has_failed()) {
        return 0;
    }

    Queued launch{context.shader_for(trace), threads, {}, {}};
    const Shader& shader = *launch.shader;
    if (!shader.id) {
        fail("the driver rejected its shader: " + shader.id.reason());
    } else if (context.on_shader) {
        context.on_shader(job, shader);
    }
    launch.constants.resize(shader.text.constants.size() / 4 * 4 + 4);
    std::ranges::transform(shader.text.constants, launch.constants.begin(),
                           [&](std::uint32_t place) { return trace.constants[place]; });
    std::size_t traffic = 0;
    for (const std::uint32_t place : shader.text.buffers) {
        const auto* buffer = static_cast<const DeviceBuffer*>(
            static_cast<const TracedMemory*>(trace.buffers[place]));
        traffic += buffer == watched ? shader.text.traffic[launch.buffers.size()] : 0;
        launch.buffers.push_back(buffer);
    }
    if (threads.most != 0) {
        queued_.push_back(std::move(launch));
    }
    return traffic;
}

bool Launcher::run() {
    for (const Queued& launch : has_failed() ? std::span<Queued>() : std::span(queued_)) {
        std::array<Word, most_buffers> buffers{};
        std::ranges::transform(launch.buffers, buffers.begin(), &DeviceBuffer::id);
        const auto [most, groups_buffer, groups_word] = launch.threads;
        context.device()->dispatch({*launch.shader->id, (most + group_size - 1) / group_size,
                                    groups_buffer != nullptr ? groups_buffer->id() : 0, groups_word,
                                    launch.constants,
                                    std::span(buffers).first(launch.buffers.size()),
                                    launch.shader->text.reads_depth ? context.depth.texture : 0});
        ++context.statistics.dispatches;
    }
    queued_.clear();
    return !has_failed();
}

bool Launcher::reserve(DeviceBuffer& buffer, std::size_t words, std::size_t kept,
                       std::size_t most) {
    if (!has_failed() && !buffer.reserve(words, kept, most)) {
        fail_for_memory();
    }
    return !has_failed();
}

void Launcher::check_size(std::size_t words) {
    if (context.device() == nullptr || words > context.device()->most_words()) {
        fail_for_memory();
    }
}

Bits Launcher::place(std::span<const std::byte> table) {
    const std::optional<Word> offset = tables.place(table);
    if (!offset) {
        fail_for_memory();
    }
    return constant(offset.value_or(0));
}

void Launcher::fail(std::string_view cause) {
    problem = has_failed() ? problem : std::string(cause);
}

void Launcher::fail_for_memory() {
    const ComputeDevice* device = context.device();
    fail(device == nullptr ? std::string(lost_context)
                           : concat("the GPU has too little memory for it (a buffer there may have "
                                    "at most ",
                                    device->most_words() * sizeof(Word) >> 20U, " MB)"));
}

} // namespace mote::detail::gpu
