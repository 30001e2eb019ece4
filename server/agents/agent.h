#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "agents/hooks/protocol.h"
#include "agents/storage_layout.h"
#include "base/error.h"
#include "base/fs/file.h"
#include "session/event.h"
#include "session/file_edit.h"

/// agents/ is the only code that knows where a coding agent keeps its files and what their formats are. Each
/// agent has a subfolder that implements `Agent`, `Decoder` and `StorageLayout`, and a line in registry.cpp.
/// common/ holds what the decoders share, and hooks/ the hook protocol. Start with `Agent` below.
namespace wi {

/// Turns the lines of one log, in order, into events.
class Decoder {
 public:
  virtual ~Decoder() = default;

  /// Appends the line's events to `events`. A line that cannot be understood gives `event::Damaged`, never an
  /// exception. `line` must be followed by `kLinePadding` readable bytes.
  virtual void decode(std::string_view line, const LogPosition& position, std::vector<Event>& events) = 0;

  /// Returns which of the lines so far were undone. Only a decoder that has read from the first line at
  /// `ReadDepth::Rewinds` knows that. Others just emit `event::Rewound`, and so need to remember little.
  virtual UndoneLines undone_lines() const { return {}; }

  /// Returns the state that `Agent::decoder` needs to continue at the next line.
  virtual std::string save() const = 0;
};

enum class ReadDepth : std::uint8_t {
  Whole,
  /// Tool calls and their results may be left out, unless one of the agent's figures depends on them.
  Skim,
  /// This is a skim that also remembers where each turn begins, for `Decoder::undone_lines`.
  Rewinds,
};

/// Names the settings files in which an agent's hooks are set. They are empty if it has no hooks that we can
/// use.
struct HookFiles {
  std::string_view user_file;     ///< The path is relative to the agent's home.
  std::string_view project_file;  ///< The path is relative to a working folder.
  /// The project's committed settings file, relative to a working folder.
  std::string_view team_file;
  /// True if a hook's answer can stop the agent's turn.
  bool can_end_turn = true;
  std::string_view advice;  ///< Tells the user what to do besides, or instead of, installing hooks.
  /// The environment variable that tells a hook in which folder the session began.
  const char* project_variable = nullptr;
  /// These events tell of work that ended without a `Stop`.
  std::vector<HookEvent> abrupt_endings;
};

/// Describes how an agent differs from the others, for code that must not know which agent it is.
struct AgentTraits {
  /// This program starts the agent in a terminal, and takes the first prompt as its argument.
  std::string_view program;
  bool may_log_be_empty = false;
  /// True if the log marks where turns end, so that an open turn means that the agent is running.
  bool marks_turn_ends = true;
  /// True if the model's default window may be assumed when the log gives none. It is false if the agent's
  /// own gauge would then show nothing.
  bool may_assume_window = false;
  /// The larger window that the agent can use without saying so in its log.
  std::optional<std::int64_t> long_window;
  /// True if the last line counts although it has no line end, provided that it is a whole JSON object.
  bool may_last_line_lack_end = false;
  /// True if a subagent's log can repeat its parent's calls without marking them as copies.
  bool subagents_may_repeat_calls = false;
  /// True if the decoder skips lines at `ReadDepth::Skim`, and so may miss a damaged one.
  bool supports_skim = false;
  /// True if one of `LogSearch::probes` changes whenever a session goes on in a new source.
  bool probes_notice_new_sources = false;
  /// The agent gives this name to an MCP server if all its sessions, in any folder, share that server.
  std::string_view shared_mcp_client;
  /// True if our plugin runs inside the agent, and tells which sessions it has open.
  bool has_plugin = false;
  std::string_view plugin_install_command;
  /// True if the log says when the agent waited for an approval, so that a call's own time is known.
  bool logs_approvals = false;
  /// The folder, within a working folder, where the agent keeps its own files.
  std::string_view workspace_folder;
  /// The agent's memory files and folders, relative to a working folder.
  std::vector<std::string_view> memory_paths;
  HookFiles hook_files;
  /// Each warning names something that the agent's logs cannot tell.
  std::vector<Warning> blind_spots;
};

/// The edits that a line of a log reports, apart from the result of the call that made them.
struct ReportedEdits {
  std::string call_id;
  std::vector<FileEdit> edits;
};

struct FoundLog {
  std::string id;    ///< The id that the log's path suggests. An id inside the log takes precedence.
  std::string path;  ///< This names the session's last source, which stands for the whole log.
  /// True if the agent has set the log aside. It is then no session, and only its calls count.
  bool is_set_aside = false;
};

struct LogSearch {
  std::vector<FoundLog> logs;
  /// While none of these has changed, another search would find the same sessions.
  std::vector<ChangeProbe> probes;
  /// A session can gain subagents in these folders with no change to `probes`. Each comes after the id that
  /// the session's path implies, and may be missing.
  std::vector<std::pair<std::string, std::string>> subagent_folders;
};

struct AgentPaths {
  Path home;
  std::optional<Path> log_folder;  ///< It is set only if the user has moved the logs.
  Path config_home;                ///< Desktop apps keep their folders here.
};

/// A working folder that the agent has a record of.
struct KnownWorkspace {
  std::string path;
  std::string id;
  std::optional<Time> opened_at;
};

/// A prompt that an agent runs on a schedule. A text that it lacks is empty. `status` and `schedule_type` are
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
  std::string source;  ///< The file that defines the automation.
};

struct Automations {
  std::vector<Automation> found;
  std::vector<Warning> warnings;
};

/// What a process that has a session open says of itself.
struct ProcessReport {
  enum class State : std::uint8_t { Busy, Idle, AwaitsApproval, AwaitsAnswer };

  State state = State::Busy;
  std::string waiting_for;  ///< It is in the agent's own words.
  Time since = 0;           ///< It is 0 if the process does not say.
};

/// The figures that an agent passes to its status-line command.
struct StatusLine {
  std::optional<std::string> model;
  std::optional<std::int64_t> context_tokens;
  std::optional<double> context_percent;
  std::optional<double> dollars;
  std::string_view agent;
  std::string session_id;
  std::string log;
  std::string cwd;
  std::vector<LimitWindow> limit_windows;
};

/// Gives access to one coding agent's files, and hides their layout and format. It is thread-safe.
class Agent {
 public:
  Agent(std::string_view name, AgentTraits traits, Path home, Path log_folder)
      : name_(name), traits_(std::move(traits)), home_(std::move(home)), log_folder_(std::move(log_folder)) {}
  virtual ~Agent() = default;

  std::string_view name() const { return name_; }
  const AgentTraits& traits() const { return traits_; }
  const Path& home() const { return home_; }
  /// Returns the folder of the agent's logs. It is in the home, unless the user has moved it.
  const Path& log_folder() const { return log_folder_; }

  virtual LogSearch find_logs() const = 0;

  /// A session's log is the lines of its sources, one after another. A source is a file or a database row.
  /// This returns the sources that come before `log`, which is the last and the only one that can still grow.
  virtual std::vector<std::string> earlier_sources(const std::string& /*log*/) const { return {}; }
  /// Returns nothing if the source is gone.
  virtual std::optional<FileStatus> status_of_source(const std::string& source) const {
    return status_of(source);
  }
  /// Throws std::system_error.
  virtual InputFile open_source(const Path& source) const { return InputFile(source); }
  /// Returns a status that differs after a change to any of the log's sources, or nothing if `log` is gone.
  std::optional<FileStatus> status_of_log(const std::string& log) const;
  /// Returns the last source that the session once found in `log` has now, or nothing if it is gone.
  virtual std::optional<Path> current_log(const Path& log) const {
    return status_of_log(log) ? std::optional(log) : std::nullopt;
  }
  /// `saved` comes from `Decoder::save`, or is empty to start at the first line. A decoder without saved
  /// state may also be started at a prompt. The texts that it then gives must be right, but its token counts
  /// need not be.
  virtual std::unique_ptr<Decoder> decoder(const Path& log, const std::string& saved,
                                           ReadDepth depth) const = 0;
  /// Returns what a call did to files, as far as it succeeded. `result_line` is the line that gave
  /// `returned`.
  virtual std::vector<FileEdit> edits_of_call(const event::ToolCalled& called,
                                              const event::ToolReturned& returned,
                                              std::string_view result_line) const = 0;
  /// If a call's edits are reported, `edits_of_call` is not asked about it.
  virtual ReportedEdits edits_reported_in(std::string_view /*line*/) const { return {}; }

  /// Returns the command that goes on with a session, in the folder where it began. It is empty if there is
  /// none.
  virtual std::vector<std::string> resume_words(const std::string& /*id*/) const { return {}; }
  /// Returns the address that shows a session in the agent's web page. `port` is unset if that is not
  /// running.
  virtual std::optional<std::string> address_of(const std::string& /*id*/,
                                                std::optional<int> /*port*/) const {
    return std::nullopt;
  }

  /// Returns a title that is kept outside the log. It takes precedence over the log's.
  virtual std::optional<std::string> title_of(const std::string& /*id*/) const { return std::nullopt; }
  /// Returns the session's status in the agent's own words.
  virtual std::optional<std::string> reported_status_of(const std::string& /*id*/) const {
    return std::nullopt;
  }
  /// Returns the size on disk of a session that is only a database row.
  virtual std::uint64_t artifact_bytes_of(const std::string& /*id*/) const { return 0; }
  /// Returns the ids of the sessions that the agent itself says are open in a process now.
  virtual std::set<std::string> running_sessions() const { return {}; }
  /// Returns what the processes of the running sessions report, by session id.
  virtual std::map<std::string, ProcessReport> process_reports() const { return {}; }
  /// True if there is evidence that no process has the session open. False means that one may have.
  virtual bool is_known_to_be_closed(const std::string& /*id*/) const { return false; }
  /// Returns the name that a subagent's parent gave it, if that is kept outside `log`.
  virtual std::optional<std::string> subagent_name_of(const Path& /*log*/) const { return std::nullopt; }
  /// True if our plugin is among those that the agent loads.
  virtual bool is_plugin_installed() const { return false; }
  virtual std::set<std::string> archived_sessions() const { return {}; }

  /// Returns the folders that the user has registered with the agent as workspaces.
  virtual std::vector<Path> workspaces() const { return {}; }
  /// Returns the registered workspaces, and any folder that the agent has merely opened.
  virtual std::vector<KnownWorkspace> known_workspaces() const {
    std::vector<KnownWorkspace> known;
    for (const Path& folder : workspaces()) known.push_back({folder});
    return known;
  }
  virtual Automations automations() const { return {}; }
  virtual std::vector<Path> credential_files() const = 0;
  virtual std::unique_ptr<const StorageLayout> storage_layout() const = 0;
  /// Returns the warnings that apply to all of this agent's sessions.
  virtual std::vector<Warning> warnings() const { return {}; }

 private:
  std::string_view name_;
  AgentTraits traits_;
  Path home_;
  Path log_folder_;
};

using Agents = std::vector<std::shared_ptr<const Agent>>;

/// Returns the agent that a stored row belongs to, or null if the row is from another home or from an agent
/// that only a later release knows.
inline const Agent* find_agent(const Agents& agents, std::string_view name, std::string_view log_folder) {
  for (const auto& agent : agents) {
    if (agent->name() == name && agent->log_folder().native() == log_folder) return agent.get();
  }
  return nullptr;
}

}  // namespace wi
