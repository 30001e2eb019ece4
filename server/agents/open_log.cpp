#include "agents/open_log.h"

#include <algorithm>
#include <utility>

namespace wi {
namespace {

/// A log's size is the sum of its sources' sizes, and its times are the latest of theirs.
void add_source(FileStatus& log, const FileStatus& source) {
  log.size += source.size;
  log.modified_ns = std::max(log.modified_ns, source.modified_ns);
  log.changed_ns = std::max(log.changed_ns, source.changed_ns);
}

}  // namespace

std::optional<FileStatus> Agent::status_of_log(const std::string& log) const {
  std::optional<FileStatus> status = status_of_source(log);
  if (!status) return std::nullopt;
  for (const std::string& source : earlier_sources(log)) {
    if (const std::optional<FileStatus> earlier = status_of_source(source)) add_source(*status, *earlier);
  }
  return status;
}

OpenLog::OpenLog(const Agent& of, Path log, InputFile last_source)
    : agent(of), path(std::move(log)), last(std::move(last_source)), status(last.status()) {
  for (std::string& source : agent.earlier_sources(path.native())) {
    const std::optional<FileStatus> source_status = agent.status_of_source(source);
    if (!source_status) continue;
    add_source(status, *source_status);
    earlier_digest += static_cast<std::uint64_t>(source_status->digest());
    earlier.push_back(std::move(source));
  }
}

}  // namespace wi
