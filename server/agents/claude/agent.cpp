#include "agents/claude/agent.h"

#include <utility>

#include "agents/claude/edits.h"
#include "agents/common/json_lines.h"
#include "agents/common/project_folders.h"
#include "base/calendar.h"
#include "base/text/text.h"

namespace wi::claude {
namespace {

using fields::Object;
using fields::object_if_any;
using fields::optional_count;

AgentTraits agent_traits() {
  AgentTraits traits{
      .program = "claude",
      .may_log_be_empty = true,
      .marks_turn_ends = false,
      .may_assume_window = true,
      .long_window = kLongWindow,
      .may_last_line_lack_end = true,
      .subagents_may_repeat_calls = true,
      .supports_skim = true,
      .workspace_folder = ".claude",
      .memory_paths = {"CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", ".claude/rules"},
      .hook_files = {.user_file = "settings.json",
                     .project_file = ".claude/settings.local.json",
                     .team_file = ".claude/settings.json",
                     .project_variable = "CLAUDE_PROJECT_DIR"},
      .blind_spots = {
          {"window", "The log does not give the context window, so it is assumed from the model."},
          {"side-calls",
           "The calls that write summaries and titles have no line, so their cost is left out."},
          {"preamble", "Only newer builds log the system prompt and the tool schemas."},
          {"threshold", "When it will compact is known only once it has done so by itself."},
      }};
  // It has no event for an interrupt, so the end of the session stands in.
  traits.hook_files.abrupt_endings = {HookEvent::StopFailure, HookEvent::SessionEnd};
  return traits;
}

ProcessReport read_process_report(fields::Object& process) {
  using enum ProcessReport::State;
  const std::string status = fields::text_or_empty(process, "status");
  ProcessReport report{status == "idle" ? Idle : Busy,
                       excerpt(fields::text_or_empty(process, "waitingFor"), kTitleGraphemes)};
  if (status == "waiting")
    report.state = report.waiting_for == "input needed" ? AwaitsAnswer : AwaitsApproval;
  // The person opened that dialog, such as the settings, so nothing is held up by it.
  if (status == "waiting" && report.waiting_for == "dialog open") report.state = Idle;
  for (const char* key : {"updatedAt", "statusUpdatedAt"}) {
    const double time = fields::number_if_any(process, key).value_or(0);
    if (time > 0 && time < static_cast<double>(kMaxCount)) report.since = static_cast<Time>(time);
  }
  return report;
}

class ClaudeAgent final : public Agent {
 public:
  ClaudeAgent(Path home, Path projects)
      : Agent(kName, agent_traits(), std::move(home), std::move(projects)) {}

  LogSearch find_logs() const override { return search_project_folders(log_folder(), "agent-"); }

  std::vector<FileEdit> edits_of_call(const event::ToolCalled& called, const event::ToolReturned& returned,
                                      std::string_view result_line) const override {
    return claude::edits_of_call(called, returned, result_line);
  }

  std::unique_ptr<Decoder> decoder(const Path& log, const std::string& saved,
                                   ReadDepth depth) const override {
    return create_decoder(log, saved, depth);
  }

  std::vector<std::string> resume_words(const std::string& id) const override {
    return {"claude", "--resume", id};
  }

  std::set<std::string> running_sessions() const override {
    std::set<std::string> ids;
    for (const auto& [id, report] : process_reports()) ids.insert(id);
    return ids;
  }

  /// The `.key` files beside the process files are never opened.
  std::map<std::string, ProcessReport> process_reports() const override {
    std::map<std::string, ProcessReport> reports;
    for (const Path& file : live_process_files(home())) {
      read_json_file(file, [&](fields::Object& process) {
        const std::string id = fields::text_or_empty(process, "sessionId");
        ProcessReport report = read_process_report(process);
        // Two terminals can have one session open, and it waits if either does.
        if (!reports.contains(id) || report.state > reports[id].state) reports[id] = std::move(report);
      });
    }
    return reports;
  }

  /// Builds that write no process files do not make their folder either.
  bool is_known_to_be_closed(const std::string& id) const override {
    return is_folder(home() / "sessions") && !process_reports().contains(id);
  }

  std::optional<std::string> subagent_name_of(const Path& log) const override {
    std::string name;
    read_json_file(Path(log).replace_extension(".meta.json"),
                   [&](fields::Object& meta) { name = fields::text_or_empty(meta, "description"); });
    return unless_empty(excerpt(name, kTitleGraphemes));
  }

  std::unique_ptr<const StorageLayout> storage_layout() const override {
    return create_storage_layout(home(), log_folder());
  }

  std::vector<Path> credential_files() const override {
    return {home() / ".credentials.json", home() / ".claude.json", home().parent_path() / ".claude.json"};
  }
};

std::optional<double> optional_number(Object& object, std::string_view key) {
  std::optional<fields::Value> value = fields::find(object, key);
  return value ? std::optional(value->get_double().value()) : std::nullopt;
}

void read_context(Object context, StatusLine& status) {
  if (std::optional<Object> usage = object_if_any(context, "current_usage")) {
    status.context_tokens = 0;
    for (const char* key : {"input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"}) {
      *status.context_tokens += optional_count(*usage, key).value_or(0);
    }
  }
  // Claude Code's own percentage is of the window that it compacts in, which can be smaller than the model's.
  status.context_percent = optional_number(context, "used_percentage");
  const std::int64_t window = optional_count(context, "context_window_size").value_or(0);
  if (status.context_percent || !status.context_tokens || window == 0) return;
  status.context_percent = 100.0 * static_cast<double>(*status.context_tokens) / static_cast<double>(window);
}

std::optional<Time> read_reset_time(Object& window) {
  constexpr double kMaxSeconds = 1e11;
  const std::optional<double> seconds = fields::number_if_any(window, "resets_at");
  if (!seconds) return parse_timestamp(fields::text_or_empty(window, "resets_at"));
  return *seconds > 0 && *seconds < kMaxSeconds ? std::optional(static_cast<Time>(*seconds * 1000))
                                                : std::nullopt;
}

void read_limits(Object limits, StatusLine& status) {
  for (const auto& [key, minutes] : {std::pair("five_hour", 5 * 60), std::pair("seven_day", 7 * 24 * 60)}) {
    std::optional<Object> window = object_if_any(limits, key);
    if (const std::optional<double> percent =
            window ? fields::number_if_any(*window, "used_percentage") : std::nullopt)
      status.limit_windows.push_back({minutes, std::max(0.0, *percent), read_reset_time(*window)});
  }
}

}  // namespace

std::shared_ptr<const Agent> create_agent(const AgentPaths& paths) {
  return std::make_shared<ClaudeAgent>(paths.home, paths.log_folder.value_or(paths.home / "projects"));
}

std::shared_ptr<const Agent> create_agent_for_log(const Path& log, std::string_view first_bytes) {
  const auto has = [&](std::string_view key) { return first_bytes.find(key) != std::string_view::npos; };
  const bool is_ours = has(R"("parentUuid":)") || has(R"("leafUuid":)") || has(R"("sessionId":)");
  if (!is_ours || has(R"("seq":)") || first_bytes.starts_with(R"({"type":"session")")) return nullptr;

  const Path projects = enclosing_projects_folder(log);
  return create_agent({projects.parent_path(), projects});
}

StatusLine read_status_line(std::string_view input) {
  StatusLine status{.agent = kName};
  const simdjson::padded_string padded(input);
  const std::optional<Warning> damage = JsonLineReader().read(padded, 0, [&](Object& root) {
    if (std::optional<Object> model = object_if_any(root, "model")) {
      status.model = fields::optional_text(*model, "display_name");
      if (!status.model) status.model = fields::optional_text(*model, "id");
    }
    if (std::optional<Object> cost = object_if_any(root, "cost"))
      status.dollars = optional_number(*cost, "total_cost_usd");
    if (const std::optional<Object> context = object_if_any(root, "context_window"))
      read_context(*context, status);
    if (const std::optional<Object> limits = object_if_any(root, "rate_limits")) read_limits(*limits, status);
    status.session_id = fields::text_or_empty(root, "session_id");
    status.log = fields::text_or_empty(root, "transcript_path");
    status.cwd = fields::text_or_empty(root, "cwd");
  });
  if (!damage) return status;
  throw Error(ErrorKind::BadInput, "bad-input",
              "Standard input must be the JSON that Claude Code gives a status-line command.");
}

}  // namespace wi::claude
