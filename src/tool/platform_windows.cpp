// mote.manifest makes UTF-8 the process's code page, so arguments and paths need no converting.
#include "tool/platform.hpp"

#include <atomic>
#include <cstdlib>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

namespace mote::tool {

namespace {

class SystemPoolJobs final : public JobSystem {
public:
    explicit SystemPoolJobs(int threads) : threads_(static_cast<std::size_t>(threads)) {}

    [[nodiscard]] std::size_t concurrency() const override { return threads_; }

    void run(std::size_t count, Job job, void* context) override {
        Batch batch{count, job, context};
        PTP_WORK work = CreateThreadpoolWork(take_jobs, &batch, nullptr);
        for (std::size_t helper = 1; work != nullptr && helper < count; ++helper) {
            SubmitThreadpoolWork(work);
        }
        take_jobs(nullptr, &batch, nullptr);
        if (work != nullptr) {
            WaitForThreadpoolWorkCallbacks(work, TRUE);
            CloseThreadpoolWork(work);
        }
    }

private:
    struct Batch {
        std::size_t count;
        Job job;
        void* context;
        std::atomic<std::size_t> next = 0;
    };

    static void CALLBACK take_jobs(PTP_CALLBACK_INSTANCE /*instance*/, void* given,
                                   PTP_WORK /*work*/) {
        Batch& batch = *static_cast<Batch*>(given);
        for (std::size_t index = batch.next++; index < batch.count; index = batch.next++) {
            batch.job(batch.context, index);
        }
    }

    std::size_t threads_;
};

} // namespace

void prepare_process() {
    // The console outlives the tool, so it gets its code page back.
    static const UINT earlier = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(earlier); });
}

int process_id() {
    return static_cast<int>(GetCurrentProcessId());
}

bool errors_go_to_terminal() {
    // The progress bar needs escape sequences.
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(errors, &mode) != 0 &&
           SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

bool may_write(const std::string& path) {
    constexpr int for_writing = 2;
    return _access(path.c_str(), for_writing) == 0;
}

std::FILE* create_file(const std::string& path) {
    const int file =
        _open(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return file >= 0 ? _fdopen(file, "wb") : nullptr;
}

bool sync_file(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

std::unique_ptr<JobSystem> jobs_for(int threads) {
    return threads == 1 ? nullptr : std::make_unique<SystemPoolJobs>(threads);
}

} // namespace mote::tool
