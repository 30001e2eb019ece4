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
#include "history/session_finder.h"

/// history/ keeps an index up to date with the agents' logs, and answers from it. Start at `History` below.
/// discovery/ finds the logs (catalog.h), replay/ reads one into figures (replay.h), index/ caches those
/// figures (session_index.h), and archive/ keeps the calls of logs that get deleted (call_archive.h).
namespace wi {

/// A session as its log stands now.
struct Session {
  std::string id;
  std::shared_ptr<const Agent> agent;
  Path log;
  SessionSummary summary;
  /// The log's warnings come first, and then the agent's.
  std::vector<Warning> warnings;
  /// Only the records that `ReadOptions` asked for are sure to be filled in.
  SessionRecords records;
  OutlineStamp outline_stamp;
};

struct SessionFamily {
  Session session;
  /// This holds the subagents at every depth, each after its parent. Their records have only calls and tool
  /// uses.
  std::vector<Session> subagents;
};

/// Returns a model's default context window, or nothing if that is not known.
using ContextWindowLookup = std::function<std::optional<std::int64_t>(const std::string& model)>;

/// Gives access to every agent's sessions. Each answer is up to date with the logs, and reads only the logs
/// that it is about. An unknown id throws the Error `session-not-found`. Threads may share it.
class History {
 public:
  /// With no state folder, the index is kept in memory.
  History(Agents agents, const std::optional<Path>& state_folder,
          ContextWindowLookup context_window_of = nullptr);

  /// Reads a log file, or the log in a session's folder, without any index. The outline is never paged.
  static SessionFamily read_file(const Path& file_or_folder, ReadOptions options = ReadOptions::everything(),
                                 const ContextWindowLookup& context_window_of = nullptr);

  /// Spends memory and watches on folders to answer faster, as suits a server. Call it before sharing this.
  void stay_resident();

  const Agents& agents() const { return catalog_.agents(); }

  /// The id "latest" stands for the newest session that is not a subagent's, unless a session has that id.
  Session session(const std::string& id, const ReadOptions& options = {});
  SessionFamily family(const std::string& id, const ReadOptions& options = {});
  /// Builds a session from its stored summary. It has no records, and its breakdown of the context may leave
  /// out tool calls and their results.
  Session summary_only(const IndexedLog& log);

  /// Drops from the session index every session that is not in `sessions`.
  void forget_vanished(const std::vector<IndexedLog>& sessions);

  AllSessions& all_sessions() { return all_sessions_; }

  /// Returns the id of the most recently active session that began in `folder` and has a prompt. Any path
  /// that leads to the same folder matches.
  std::optional<std::string> latest_in(const Path& folder);

  /// Returns the one id that starts or ends with `typed`. Throws `ambiguous-id` if there are several.
  std::string complete_id(const std::string& typed);

  /// Returns the id of some session for which `matches` is true.
  std::optional<std::string> find_id(const std::function<bool(const std::string&)>& matches);

  /// Returns a digest that differs once a subagent of the session has come, gone or been written to.
  std::uint64_t subagents_digest(const std::string& id);

  bool is_empty();
  /// True if a session has been added, removed or written to since the last call with this `watch`.
  bool has_changed(ChangeWatch& watch);
  /// Returns the folders where sessions began, and those that the sessions read so far have moved to.
  std::set<Path> working_folders();
  /// Returns the warnings about files in the state folder that cannot be used.
  std::vector<Warning> state_warnings();
  /// Returns the state folder's warnings and the agents' warnings.
  std::vector<Warning> warnings();

 private:
  Session latest(const ReadOptions& options);
  std::optional<Session> read(const CatalogEntry& entry, const ReadOptions& options);
  std::vector<Session> subagents_of(const std::string& id, const ReadOptions& parent_options);

  Catalog catalog_;
  SessionFinder finder_;
  SessionIndexer indexer_;
  AllSessions all_sessions_;
  ContextWindowLookup context_window_of_;
  std::mutex mutex_;
  /// A session can leave the working folder that its first line names.
  std::set<Path> folders_moved_to_;
};

}  // namespace wi
