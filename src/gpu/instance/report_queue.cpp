#include "gpu/instance/report_queue.hpp"

namespace mote::detail::gpu {

namespace {

/// For one instance in one update. Any more are counted as lost.
constexpr std::size_t most_events = std::size_t{1} << 18U;
/// If the device is so many updates behind, the host waits for it.
constexpr std::size_t most_pending = 64;

} // namespace

bool ReportQueue::open(double step_time, std::size_t events) {
    const bool is_new = !current_;
    if (is_new && spare_.empty()) {
        spare_.push_back(std::make_shared<DeviceBuffer>(launcher_.context, true));
    }
    DeviceBuffer& buffer = is_new ? *spare_.back() : *current_->buffer;
    const std::size_t before = is_new ? 0 : current_->report.most_events;
    const std::size_t after = std::min(before + events, most_events);
    const auto words_for = [&](std::size_t count) {
        return layout.first_event + count * layout.event_words;
    };
    if (!launcher_.reserve(buffer, words_for(after), is_new ? 0 : words_for(before))) {
        return false;
    }
    if (is_new) {
        buffer.clear(0, layout.first_event);
        current_ = Pending{{}, 0, std::move(spare_.back())};
        spare_.pop_back();
    }
    Report& report = current_->report;
    report.most_events = after;
    if (report.step_times.empty() || report.step_times.back() != step_time) {
        report.step_times.push_back(step_time);
    }
    return true;
}

void ReportQueue::close(std::span<const Account> accounts, const Timeline& clock, bool is_silent) {
    Pending& pending = pending_.emplace_back(*std::exchange(current_, std::nullopt));
    std::ranges::transform(accounts, std::back_inserter(pending.report.sent), &Account::sent);
    pending.report.clock = clock;
    pending.report.is_silent = is_silent;
    if (ComputeDevice* device = launcher_.context.device()) {
        pending.fence = device->add_fence();
    }
}

bool ReportQueue::collect(Reports wanted, bool punctual,
                          const std::function<void(const Report&)>& take) {
    for (ComputeDevice* device = launcher_.context.device(); !pending_.empty();
         pending_.pop_front()) {
        Pending& oldest = pending_.front();
        const bool is_due = oldest.age >= (wanted == Reports::due ? lag : lag + 1);
        const bool waits = wanted == Reports::all || pending_.size() > most_pending ||
                           (is_due && (punctual || wanted == Reports::overdue));
        const bool has_arrived =
            is_due &&
            (oldest.fence == nullptr || (device != nullptr && device->has_passed(oldest.fence)));
        if (!has_arrived && !waits) {
            break;
        }
        launcher_.context.statistics.waits += has_arrived ? 0 : 1;
        if (!read(oldest)) {
            return false;
        }
        take(oldest.report);
    }
    for (Pending& pending : pending_) {
        pending.age += wanted == Reports::due ? 1 : 0;
    }
    return true;
}

bool ReportQueue::read(Pending& pending) {
    if (!pending.buffer) {
        return true;
    }
    std::vector<Word>& words = pending.report.words;
    words.resize(layout.first_event);
    if (!pending.buffer->read(0, words)) {
        return false;
    }
    words.resize(words.size() +
                 std::min<std::size_t>(words[0], pending.report.most_events) * layout.event_words);
    if (!pending.buffer->read(layout.first_event, std::span(words).subspan(layout.first_event))) {
        return false;
    }
    spare_.push_back(std::exchange(pending.buffer, nullptr));
    release_fence(pending);
    return true;
}

void ReportQueue::release_fence(Pending& pending) const {
    ComputeDevice* device = launcher_.context.device();
    if (const ComputeDevice::Fence fence = std::exchange(pending.fence, nullptr);
        fence != nullptr && device != nullptr) {
        device->release_fence(fence);
    }
}

void ReportQueue::shift(Vec3 by) {
    for (Pending& pending : pending_) {
        pending.report.shift += by;
    }
}

void ReportQueue::clear() {
    for (Pending& pending : pending_) {
        release_fence(pending);
    }
    pending_.clear();
    current_.reset();
    spare_.clear();
}

std::optional<std::deque<ReportQueue::Pending>> ReportQueue::save() {
    const bool are_read =
        std::ranges::all_of(pending_, [&](Pending& pending) { return read(pending); });
    return are_read ? std::optional(pending_) : std::nullopt;
}

} // namespace mote::detail::gpu
