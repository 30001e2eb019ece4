#include "agents/claude/claude_agent.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "agents/claude/decoder.h"
#include "agents/json_lines.h"
#include "base/folder.h"
#include "base/parallel.h"
#include "base/platform.h"
#include "base/text.h"

namespace wi::claude {
namespace {

constexpr std::string_view kEnding = ".jsonl";

void add_if_log(const std::string& folder, const FolderEntry& entry, LogSearch& search) {
  if (entry.kind == FileKind::Folder || !entry.name.ends_with(kEnding)) return;
  search.logs.push_back(
      {entry.name.substr(0, entry.name.size() - kEnding.size()), folder + '/' + entry.name});
}

/// Some builds group them in further folders.
void add_subagents(const std::string& folder, int levels_left, LogSearch& search) {
  for (const FolderEntry& entry : entries_of(folder)) {
    if (entry.name.starts_with("agent-")) add_if_log(folder, entry, search);
    if (entry.kind == FileKind::Folder && levels_left > 0)
      add_subagents(folder + '/' + entry.name, levels_left - 1, search);
  }
}

LogSearch search_project(const std::string& folder) {
  LogSearch search;
  search.probes.emplace_back(folder);
  for (const FolderEntry& entry : entries_of(folder)) {
    add_if_log(folder, entry, search);
    if (entry.kind == FileKind::Folder) add_subagents(folder + '/' + entry.name + "/subagents", 2, search);
  }
  return search;
}

std::int64_t process_id_of(const Path& file) {
  return static_cast<std::int64_t>(parse_count(file.stem().native()).value_or(0));
}

Traits its_traits() {
  return {.may_log_be_empty = true,
          .does_mark_turns = false,
          .may_assume_window = true,
          .may_subagents_replay = true,
          .does_skim = true,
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

  LogSearch find_logs() const override {
    LogSearch search;
    search.probes.emplace_back(log_folder());
    const std::vector<FolderEntry> projects = entries_of(log_folder());
    std::vector<LogSearch> found(projects.size());
    for_each_in_parallel(projects.size(), [&](std::size_t index) {
      if (projects[index].kind != FileKind::Regular)
        found[index] = search_project(log_folder() / projects[index].name);
    });
    for (LogSearch& each : found) {
      std::ranges::move(each.logs, std::back_inserter(search.logs));
      std::ranges::move(each.probes, std::back_inserter(search.probes));
    }
    return search;
  }

  std::unique_ptr<Decoder> decoder(const Path& log, const std::string& saved, Depth depth) const override {
    return create_decoder(log, saved, depth);
  }

  std::optional<Path> subagent_folder(const Path& log) const override {
    return log.parent_path() / log.stem() / "subagents";
  }

  /// A file for each process stays behind after a crash. The `.key` files beside them are never opened.
  std::set<std::string> running_sessions() const override {
    std::set<std::string> ids;
    for (const FolderEntry& entry : entries_of(home() / "sessions")) {
      const Path file = home() / "sessions" / entry.name;
      if (file.extension() != ".json" || !platform::is_process_alive(process_id_of(file))) continue;
      read_json_file(file, [&](fields::Object& process) { ids.insert(fields::label(process, "sessionId")); });
    }
    return ids;
  }

  std::vector<Path> credential_files() const override {
    return {home() / ".credentials.json", home() / ".claude.json", home().parent_path() / ".claude.json"};
  }
};

}  // namespace

std::shared_ptr<const Agent> create_agent(const Path& home, const std::optional<Path>& session_folder) {
  return std::make_shared<ClaudeAgent>(home, session_folder.value_or(home / "projects"));
}

std::shared_ptr<const Agent> create_agent_around(const Path& log, std::string_view first_bytes) {
  const auto has = [&](std::string_view key) { return first_bytes.find(key) != std::string_view::npos; };
  const bool is_ours = has(R"("parentUuid":)") || has(R"("leafUuid":)") || has(R"("sessionId":)");
  if (!is_ours || has(R"("seq":)") || first_bytes.starts_with(R"({"type":"session")")) return nullptr;

  Path projects = log;
  while (projects.has_relative_path() && projects.filename() != "projects") projects = projects.parent_path();
  // A file has nothing beneath it, so it stands for a folder without sessions.
  return create_agent(projects.parent_path(), projects.has_relative_path() ? projects : log);
}

}  // namespace wi::claude
