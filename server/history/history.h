#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "history/all_sessions.h"
#include "history/discovery/catalog.h"
#include "history/index/session_index.h"

namespace wi {

/// A session as its log stands now.
struct Session {
  std::string id;
  std::shared_ptr<const Agent> agent;
  Path log;
  SessionSummary summary;
  std::vector<Warning> warnings;  ///< The log's, then the agent's.
  SessionRecords records;         ///< Those that were asked for.
  OutlineStamp outline_stamp;
};

struct SessionFamily {
  Session session;
  std::vector<Session>
      subagents;  ///< Theirs included, each after its parent. Of their records, only calls and tool uses.
};

/// A model's usual context window, if it is known.
using ContextWindowLookup = std::function<std::optional<std::int64_t>(const std::string& model)>;

/// Every agent's sessions. Each answer is level with the logs, and reads only the logs that it is about.
/// Safe to share between threads. An unknown id throws the Error `session-not-found`.
class History {
 public:
  /// With no state folder, the index is kept in memory.
  History(Agents agents, const std::optional<Path>& state_folder,
          ContextWindowLookup context_window_of = nullptr);

  /// One log, or the one in a session's folder, read without any index. Its outline is always whole.
  static SessionFamily read_file(const Path& file_or_folder, ReadOptions options = ReadOptions::everything(),
                                 const ContextWindowLookup& context_window_of = nullptr);

  const Agents& agents() const { return catalog_.agents(); }

  /// The id "latest" stands for the newest session that is not a subagent's, unless a session has that id.
  Session session(const std::string& id, const ReadOptions& options = {});
  SessionFamily family(const std::string& id, const ReadOptions& options = {});
  /// From its survey, so without records, and with the sizes of only some of its messages.
  Session summary_only(const IndexedLog& log);

  /// Drops the others from the index.
  void forget_vanished(const std::vector<IndexedLog>& sessions);

  AllSessions& all_sessions() { return all_sessions_; }

  /// The id of the last session to have had a prompt in that working folder, by whatever path.
  std::optional<std::string> latest_in(const Path& folder);

  /// The one id that starts or ends with `typed`. Throws `ambiguous-id`, naming them, if there are several.
  std::string complete_id(const std::string& typed);

  bool is_empty();
  bool has_changed(ChangeWatch& watch);
  /// Where each session began, and where those that have been read have moved to.
  std::set<Path> working_folders();
  /// Trouble with the state folder.
  std::vector<Warning> state_warnings();
  /// Those, and the agents'.
  std::vector<Warning> warnings();

 private:
  Session latest(const ReadOptions& options);
  std::optional<Session> read(const CatalogEntry& entry, const ReadOptions& options);
  std::vector<Session> subagents_of(const std::string& id, const ReadOptions& of_parent);

  Catalog catalog_;
  SessionIndexer indexer_;
  AllSessions all_sessions_;
  ContextWindowLookup context_window_of_;
  std::mutex mutex_;
  std::set<Path> folders_moved_to_;  // a session can leave the folder that its first line names
};

}  // namespace wi
