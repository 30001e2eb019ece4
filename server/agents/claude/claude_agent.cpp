#include "agents/claude/claude_agent.h"

#include <utility>

#include "agents/claude/decoder.h"
#include "agents/claude/estate.h"
#include "agents/json_lines.h"
#include "agents/project_folders.h"

namespace wi::claude {
namespace {

Traits its_traits() {
  return {.may_log_be_empty = true,
          .does_mark_turns = false,
          .may_assume_window = true,
          .may_subagents_replay = true,
          .does_skim = true,
          .workspace_folder = ".claude",
          .memory_paths = {"CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", ".claude/rules"},
          .hook_files = {.of_user = "settings.json",
                         .of_project = ".claude/settings.local.json",
                         .of_team = ".claude/settings.json",
                         .project_variable = "CLAUDE_PROJECT_DIR"},
          .blind_spots = {
              {"window", "The log does not give the context window, so it is assumed from the model."},
              {"side-calls",
               "The calls that write summaries and titles have no line, so their cost is left out."},
              {"preamble", "Only newer builds log the system prompt and the tool schemas."},
              {"threshold", "When it will compact is known only once it has done so by itself."},
          }};
}

class ClaudeAgent final : public Agent {
 public:
  ClaudeAgent(Path home, Path projects) : Agent(kName, its_traits(), std::move(home), std::move(projects)) {}

  LogSearch find_logs() const override { return search_project_folders(log_folder(), "agent-"); }

  std::unique_ptr<Decoder> decoder(const Path& log, const std::string& saved, Depth depth) const override {
    return create_decoder(log, saved, depth);
  }

  std::optional<Path> subagent_folder(const Path& log) const override { return subagent_folder_of(log); }

  /// The `.key` files beside these are never opened.
  std::set<std::string> running_sessions() const override {
    std::set<std::string> ids;
    for (const Path& file : live_process_files(home())) {
      read_json_file(file, [&](fields::Object& process) { ids.insert(fields::label(process, "sessionId")); });
    }
    return ids;
  }

  std::unique_ptr<const Estate> estate() const override { return create_estate(home(), log_folder()); }

  std::vector<Path> credential_files() const override {
    return {home() / ".credentials.json", home() / ".claude.json", home().parent_path() / ".claude.json"};
  }
};

}  // namespace

std::shared_ptr<const Agent> create_agent(const Whereabouts& where) {
  return std::make_shared<ClaudeAgent>(where.home, where.log_folder.value_or(where.home / "projects"));
}

std::shared_ptr<const Agent> create_agent_around(const Path& log, std::string_view first_bytes) {
  const auto has = [&](std::string_view key) { return first_bytes.find(key) != std::string_view::npos; };
  const bool is_ours = has(R"("parentUuid":)") || has(R"("leafUuid":)") || has(R"("sessionId":)");
  if (!is_ours || has(R"("seq":)") || first_bytes.starts_with(R"({"type":"session")")) return nullptr;

  const Path projects = projects_folder_around(log);
  return create_agent({projects.parent_path(), projects});
}

}  // namespace wi::claude
