#include "history/indexer.h"

#include <algorithm>
#include <utility>

#include "base/platform.h"

namespace wi {
namespace {

IndexedSession describe(LogVersion version, const Replay& replay, const IndexedSession* resumed) {
  OutlineStamp stamp{.revision = platform::random_hex(8)};
  const bool keeps_earlier_entries =
      resumed != nullptr && resumed->summary.inherited_entry_count == replay.summary.inherited_entry_count &&
      resumed->summary.inherited_call_count == replay.summary.inherited_call_count;
  stamp.epoch = keeps_earlier_entries ? resumed->outline_stamp.epoch : stamp.revision;
  if (replay.bookmark) {
    const SessionFold& fold = replay.bookmark->fold;
    stamp.settled = std::max<std::int64_t>(0, fold.outline.count() - 1);
    stamp.settled_calls = fold.calls.settled_count();
  }
  return {std::move(version), replay.summary, std::move(stamp)};
}

}  // namespace

class Indexer::Turn {
 public:
  Turn(Indexer& indexer, const Path& log) : indexer_(indexer), log_(log) {
    std::unique_lock lock(indexer_.mutex_);
    indexer_.turn_ended_.wait(lock, [&] { return indexer_.being_read_.insert(log_).second; });
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() {
    const std::scoped_lock lock(indexer_.mutex_);
    indexer_.being_read_.erase(log_);
    indexer_.turn_ended_.notify_all();
  }

 private:
  Indexer& indexer_;
  const Path& log_;
};

Index::Found Indexer::read(const Agent& agent, const std::string& id, const Path& log, const Wanted& wanted) {
  const SessionKey key(agent, id);
  const std::optional<FileStatus> status = agent.status_of_log(log);
  std::optional<Index::Found> found = index_.find(key, wanted);
  if (found && status && found->session.version.is_still(log, *status)) return std::move(*found);

  // What was just stored is missing only if the index was found corrupt and emptied in between.
  const Turn turn(*this, log);
  do {
    catch_up(agent, key, log);
    found = index_.find(key, wanted);
  } while (!found);
  return std::move(*found);
}

void Indexer::catch_up(const Agent& agent, const SessionKey& key, const Path& log) {
  for (bool is_stored = false; !is_stored;) {  // another process may store its own replay first
    const std::optional<Index::Resumable> known = index_.find_resumable(key);
    const InputFile file = agent.open_log(log);
    if (known && known->session.version.is_still(log, file.status())) return;

    const LogVersion version = LogVersion::of(log, file);
    const bool is_resumed = known && known->bookmark && known->session.version.is_continued_by(log, file);
    const Replay read = is_resumed ? replay(agent, log, file, *known->bookmark) : replay(agent, log, file);
    if (version.was_rewritten(file)) continue;
    is_stored = index_.store(key, describe(version, read, is_resumed ? &known->session : nullptr), read,
                             is_resumed ? std::optional(known->session.version) : std::nullopt);
  }
}

}  // namespace wi
