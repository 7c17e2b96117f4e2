#include "tool/platform.hpp"

#include <mote/integrations/tbb_jobs.hpp>

#include <oneapi/tbb/global_control.h>

#include <csignal>
#include <unistd.h>

namespace mote::tool {

void prepare_process() {
    // A file that grows past its limit is a failed write like any other.
    std::signal(SIGXFSZ, SIG_IGN);
}

int process_id() {
    return getpid();
}

bool errors_go_to_terminal() {
    return isatty(STDERR_FILENO) == 1;
}

bool may_write(const std::string& path) {
    return access(path.c_str(), W_OK) == 0;
}

std::FILE* create_file(const std::string& path) {
    return std::fopen(path.c_str(), "wbx");
}

bool sync_file(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

std::unique_ptr<JobSystem> jobs_for(int threads) {
    if (threads == 1) {
        return nullptr;
    }
    static const tbb::global_control allowance(tbb::global_control::max_allowed_parallelism,
                                               static_cast<std::size_t>(threads));
    return std::make_unique<TbbJobs>(threads);
}

} // namespace mote::tool
