#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "agents/storage_layout.h"
#include "base/error.h"
#include "base/fs/file.h"
#include "session/event.h"

namespace wi {

/// A prompt that an agent runs on a schedule. Texts are empty where it has none. The status and the type are
/// in lower case.
struct Automation {
  std::string id;
  std::string name;
  std::string prompt;
  std::string status;
  std::string schedule_type;
  std::string rrule;
  std::string scheduled_at;
  std::vector<std::string> folders;
  std::string valid_from;
  std::string valid_until;
  std::optional<std::int64_t> max_duration_minutes;
  std::optional<Time> next_run_at;
  std::optional<Time> last_run_at;
  std::string source;  ///< The file that it is in.
};

struct Automations {
  std::vector<Automation> found;
  std::vector<Warning> warnings;
};

/// Turns the lines of one log, in order, into events.
class Decoder {
 public:
  virtual ~Decoder() = default;

  /// Appends what the line says to `events`. A line that cannot be understood gives `Damaged`, never an
  /// exception. `line` is followed by `kLinePadding` readable bytes; `offset` is for warnings.
  virtual void decode(std::string_view line, std::uint64_t offset, std::vector<Event>& events) = 0;

  /// What `Agent::decoder` needs to carry on at the next line.
  virtual std::string save() const = 0;
};

enum class ReadDepth : std::uint8_t {
  Whole,
  Skim,  ///< Tool calls and their results may be left out, where no figure of the agent's depends on them.
};

/// Where an agent's hooks are set. Empty if it has none that we can use.
struct HookFiles {
  std::string_view of_user;     ///< From its home.
  std::string_view of_project;  ///< From a working folder.
  std::string_view of_team;     ///< Likewise, for the one that is committed.
  bool can_end_turn = true;
  std::string_view advice;                 ///< What the user must do besides, or instead.
  const char* project_variable = nullptr;  ///< That tells a hook where the session began.
};

/// How an agent's logs differ from others', for the code that must not know which agent it is.
struct AgentTraits {
  bool may_log_be_empty = false;
  bool does_mark_turns = true;  ///< So a turn that has not ended is the agent's word that it is running.
  bool may_assume_window =
      false;  ///< Where the log gives none. Not if the agent's own gauge would show none.
  bool may_subagents_replay =
      false;               ///< Their logs can repeat the parent's calls, with nothing to mark them.
  bool does_skim = false;  ///< So `ReadDepth::Skim` can pass over a damaged line.
  std::string_view workspace_folder;           ///< What it keeps its own files in, within a working folder.
  std::vector<std::string_view> memory_paths;  ///< The files and folders there that it remembers things in.
  HookFiles hook_files;
  std::vector<Warning> blind_spots;  ///< What its logs cannot tell.
};

struct FoundLog {
  std::string id;  ///< As far as the log's place tells. The log's own word beats it.
  std::string path;
};

struct LogSearch {
  std::vector<FoundLog> logs;
  /// While none of these has changed, another search would find the same sessions.
  std::vector<ChangeProbe> probes;
};

struct AgentPaths {
  Path home;
  std::optional<Path> log_folder;  ///< If the user has moved it.
  Path config_home;                ///< Where desktop apps have their folders.
};

/// A working folder that the agent has a record of.
struct KnownWorkspace {
  std::string path;
  std::string id;
  std::optional<Time> opened_at;
};

/// One coding agent's files. The only code that knows their layout and format. Safe to share between threads.
class Agent {
 public:
  Agent(std::string_view name, AgentTraits traits, Path home, Path log_folder)
      : name_(name), traits_(std::move(traits)), home_(std::move(home)), log_folder_(std::move(log_folder)) {}
  virtual ~Agent() = default;

  std::string_view name() const { return name_; }
  const AgentTraits& traits() const { return traits_; }
  const Path& home() const { return home_; }
  /// Holds all of its logs. It is in the home, unless the user has moved it.
  const Path& log_folder() const { return log_folder_; }

  virtual LogSearch find_logs() const = 0;
  /// A session that is only a row in a database has a log that is no file, so logs are reached through these.
  virtual std::optional<FileStatus> status_of_log(const std::string& log) const { return status_of(log); }
  virtual InputFile open_log(const Path& log) const { return InputFile(log); }
  /// The file that now holds the session once found in `log`, if there is any.
  virtual std::optional<Path> current_log(const Path& log) const {
    return status_of_log(log) ? std::optional(log) : std::nullopt;
  }
  /// `saved` is from `Decoder::save`, or empty to start at the first line. With none it may also be started
  /// at a prompt, and must then give the conversation right, whatever it makes of the figures.
  virtual std::unique_ptr<Decoder> decoder(const Path& log, const std::string& saved,
                                           ReadDepth depth) const = 0;
  /// Where this session's subagents will appear, if `LogSearch::probes` do not cover that.
  virtual std::optional<Path> subagent_folder(const Path& /*log*/) const { return std::nullopt; }

  /// A title that is kept outside the log, and beats the log's.
  virtual std::optional<std::string> title_of(const std::string& /*id*/) const { return std::nullopt; }
  /// How the session stands, in the agent's own word.
  virtual std::optional<std::string> own_status_of(const std::string& /*id*/) const { return std::nullopt; }
  /// What a session that is only a row has on disk.
  virtual std::uint64_t artifact_bytes_of(const std::string& /*id*/) const { return 0; }
  /// The ids of the sessions that the agent itself says are open in a process now.
  virtual std::set<std::string> running_sessions() const { return {}; }
  virtual std::set<std::string> archived_sessions() const { return {}; }

  /// The folders that the user has registered with the agent as places of work.
  virtual std::vector<Path> workspaces() const { return {}; }
  /// Those too, and any that it has merely opened.
  virtual std::vector<KnownWorkspace> known_workspaces() const {
    std::vector<KnownWorkspace> known;
    for (const Path& folder : workspaces()) known.push_back({folder});
    return known;
  }
  virtual Automations automations() const { return {}; }
  virtual std::vector<Path> credential_files() const = 0;
  virtual std::unique_ptr<const StorageLayout> storage_layout() const = 0;
  /// Doubts that hang over all of this agent's sessions.
  virtual std::vector<Warning> warnings() const { return {}; }

 private:
  std::string_view name_;
  AgentTraits traits_;
  Path home_;
  Path log_folder_;
};

struct StatusLine {
  std::optional<std::string> model;
  std::optional<std::int64_t> context_tokens;
  std::optional<double> context_percent;
  std::optional<double> dollars;
};

using Agents = std::vector<std::shared_ptr<const Agent>>;

/// Whose a stored row is. Null if it is from another home, or from an agent of a later release.
inline const Agent* find_agent(const Agents& agents, std::string_view name, std::string_view log_folder) {
  for (const auto& agent : agents) {
    if (agent->name() == name && agent->log_folder().native() == log_folder) return agent.get();
  }
  return nullptr;
}

}  // namespace wi
