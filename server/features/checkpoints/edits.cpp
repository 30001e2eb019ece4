#include "features/checkpoints/edits.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/calendar.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "features/checkpoints/generated_text.h"
#include "features/checkpoints/save_reasons.h"

namespace wi::checkpoints {
namespace {

/// Under the first name that is free, in any letter case. Empty if one of those that are taken says the same.
std::optional<FileChange> plan_archive_entry(const CheckpointFiles& files, const SessionFacts& facts,
                                             const SaveRequest& request, Language language) {
  const std::string day = local_day(request.now);
  const std::string text = archive_entry(facts, decisions_in(files.read(kDecisionsPath).value_or("")), day,
                                         request.topic, language);
  const std::vector<std::string> taken = files.archive_names();
  const std::string stem = archive_stem(day, request.topic);
  for (int number = 1;; ++number) {
    const std::string name = number == 1 ? stem + ".md" : fmt::format("{}-{}.md", stem, number);
    const auto same_name = std::ranges::find(taken, name, fold_case);
    if (same_name == taken.end())
      return FileChange{fmt::format("{}/{}", kArchivePath, name), std::nullopt, text};
    try {
      if (files.read(fmt::format("{}/{}", kArchivePath, *same_name)) == text) return std::nullopt;
    } catch (const Error&) {
      continue;  // whatever it is, it is not ours
    }
  }
}

}  // namespace

std::vector<FileChange> plan_save(const CheckpointFiles& files, const SessionFacts& facts,
                                  const SaveRequest& request, const CheckpointSettings& settings) {
  const std::optional<std::string> before = files.read(kStatePath);
  StateFile state(before.value_or(""));
  const Language language = files.language(state.language() ? state.language() : request.language);
  const Marks marks = marks_after(request.tier, facts, state.marks_for(facts), settings);

  // The entry comes first, so that the stamp never tells of one that was not written.
  std::vector<FileChange> changes;
  if (request.tier == Tier::Archive) {
    if (std::optional<FileChange> entry = plan_archive_entry(files, facts, request, language))
      changes.push_back(std::move(*entry));
  }
  changes.push_back(
      {kStatePath, before, std::move(state).updated(facts, request.tier, marks, language, request.now)});
  return changes;
}

std::vector<FileChange> plan_starters(const CheckpointFiles& files, std::optional<Language> language) {
  const Language chosen = files.language(language);
  std::vector<FileChange> starters{{kStatePath, std::nullopt, StateFile("").outlined(chosen)},
                                   {kDecisionsPath, std::nullopt, starter_of_decisions(chosen)},
                                   {kLandmarksPath, std::nullopt, starter_of_landmarks(chosen)}};
  std::erase_if(starters, [&](const FileChange& starter) { return files.read(starter.name).has_value(); });
  return starters;
}

std::string instructions_for_agents(Language language) {
  if (language == Language::Chinese) {
    return "## 检查点\n\n"
           "- 会话开始时，阅读 `_project_specs/session/current-state.md`，从其中的“下一步”继续。\n"
           "- 随时更新待办列表。完成一项任务后，运行 `workspace-inspector checkpoint save`。\n"
           "- 做出设计决策时，运行 `workspace-inspector checkpoint decide \"标题\" --choice \"...\" "
           "--reasoning \"...\"`。\n"
           "- 发现重要代码时，运行 `workspace-inspector checkpoint landmark 路径 \"用途\"`。\n"
           "- 可以在这些文件中补充自己的笔记，保存时会保留。\n";
  }
  return "## Checkpoints\n\n"
         "- At the start of a session, read `_project_specs/session/current-state.md` and go on from its "
         "next steps.\n"
         "- Keep your to-do list up to date. When a task is done, run `workspace-inspector checkpoint "
         "save`.\n"
         "- Record a design decision with `workspace-inspector checkpoint decide \"TITLE\" --choice \"...\" "
         "--reasoning \"...\"`.\n"
         "- Record code that is worth knowing with `workspace-inspector checkpoint landmark PATH "
         "\"PURPOSE\"`.\n"
         "- You may add notes of your own to those files. A save keeps them.\n";
}

std::vector<FileChange> plan_decision(const CheckpointFiles& files, const Decision& decision,
                                      std::optional<Language> language) {
  const std::optional<std::string> before = files.read(kDecisionsPath);
  const std::optional<Language> its = language_of_decisions(before.value_or(""));
  return {{kDecisionsPath, before,
           with_decision(before.value_or(""), decision, files.language(its ? its : language))}};
}

std::vector<FileChange> plan_landmark(const CheckpointFiles& files, const Landmark& landmark,
                                      std::optional<Language> language) {
  const std::optional<std::string> before = files.read(kLandmarksPath);
  const std::optional<Language> its = language_of_landmarks(before.value_or(""));
  return {{kLandmarksPath, before,
           with_landmark(before.value_or(""), landmark, files.language(its ? its : language))}};
}

}  // namespace wi::checkpoints
