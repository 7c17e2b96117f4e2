// What the tool needs of the operating system. Paths are UTF-8 on each.
#pragma once

#include <mote/runtime/host.hpp>

#include <cstdio>
#include <memory>
#include <string>

namespace mote::tool {

/// Call it first.
void prepare_process();
int process_id();
bool errors_go_to_terminal();

/// These three set `errno` if they fail.
bool may_write(const std::string& path);
/// It fails if the file exists.
std::FILE* create_file(const std::string& path);
/// Waits until the disk has what was written.
bool sync_file(std::FILE* file);

/// Null for one thread.
std::unique_ptr<JobSystem> jobs_for(int threads);

} // namespace mote::tool
