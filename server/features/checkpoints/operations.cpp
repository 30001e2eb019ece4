#include "features/checkpoints/operations.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/session_lookup.h"
#include "base/calendar.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "features/checkpoints/generated_text.h"

namespace wi::checkpoints {
namespace {

CheckpointFiles files_in(const Path& folder) {
  if (const std::optional<Path> canonical = canonical_folder(folder))
    return CheckpointFiles({folder, *canonical});
  throw Error(ErrorKind::NotFound, "no-workspace",
              fmt::format(R"(The working folder "{}" is not there. Name another with --workspace.)",
                          folder.string()));
}

SessionFacts facts_of(const Service& service, const SessionFamily& family) {
  require_figures(family.session);
  return {family, service.config()->settings.redactor()};
}

void redact_together(const std::vector<std::string*>& texts, Redactor redactor) {
  for (const std::string* text : texts) redactor.learn(*text);
  for (std::string* text : texts) *text = redactor.redacted(*text);
}

struct SaveRequest {
  Tier tier = Tier::Full;
  std::string topic;
  std::optional<Language> language;
  Time now = 0;
};

// The functions named `plan_...` only say what would change, and `apply_plan` writes it. The language that
// they are given applies only to a file that does not show its own.

/// Plans the entry under the first name that is free in any letter case. Returns nothing if a file under one
/// of the taken names already has the same text.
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
      continue;  // A file that cannot be read is not this entry.
    }
  }
}

std::vector<FileChange> plan_save(const CheckpointFiles& files, const SessionFacts& facts,
                                  const SaveRequest& request, const CheckpointSettings& settings) {
  const std::optional<std::string> before = files.read(kStatePath);
  StateFile state(before.value_or(""));
  const Language language = files.language(state.language() ? state.language() : request.language);
  const SaveCounters counters = counters_after(request.tier, facts, state.counters_for(facts), settings);

  // The archive entry is written first, so that the stamp never records one that is missing.
  std::vector<FileChange> changes;
  if (request.tier == Tier::Archive) {
    if (std::optional<FileChange> entry = plan_archive_entry(files, facts, request, language))
      changes.push_back(std::move(*entry));
  }
  changes.push_back(
      {kStatePath, before, std::move(state).updated(facts, request.tier, counters, language, request.now)});
  return changes;
}

/// Plans only the starter files that are missing.
std::vector<FileChange> plan_starters(const CheckpointFiles& files, std::optional<Language> language) {
  const Language chosen = files.language(language);
  std::vector<FileChange> starters{{kStatePath, std::nullopt, StateFile("").with_headings(chosen)},
                                   {kDecisionsPath, std::nullopt, decisions_starter(chosen)},
                                   {kLandmarksPath, std::nullopt, landmarks_starter(chosen)}};
  std::erase_if(starters, [&](const FileChange& starter) { return files.read(starter.name).has_value(); });
  return starters;
}

std::vector<FileChange> plan_decision(const CheckpointFiles& files, const Decision& decision,
                                      std::optional<Language> language) {
  const std::optional<std::string> before = files.read(kDecisionsPath);
  const std::optional<Language> file_language = language_of_decisions(before.value_or(""));
  return {{kDecisionsPath, before,
           with_decision(before.value_or(""), decision,
                         files.language(file_language ? file_language : language))}};
}

std::vector<FileChange> plan_landmark(const CheckpointFiles& files, const Landmark& landmark,
                                      std::optional<Language> language) {
  const std::optional<std::string> before = files.read(kLandmarksPath);
  const std::optional<Language> file_language = language_of_landmarks(before.value_or(""));
  return {{kLandmarksPath, before,
           with_landmark(before.value_or(""), landmark,
                         files.language(file_language ? file_language : language))}};
}

FileEdits apply_plan(const CheckpointTarget& target, const std::function<std::vector<FileChange>()>& plan) {
  return {.folder = target.files.workspace().as_given, .files = target.files.write(plan)};
}

std::string instructions_in(Language language) {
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

}  // namespace

CheckpointTarget CheckpointTarget::of_session(Service& service, const std::string& id) {
  const SessionFamily family = service.history()->family(id, kForFacts);
  const Path folder = family.session.summary.about.cwd.value_or("");
  if (std::optional<RootFolder> root = service.root_at(folder))
    return {CheckpointFiles(std::move(*root)), facts_of(service, family)};
  throw Error(ErrorKind::NotFound, "no-workspace",
              fmt::format(R"(The session's working folder, "{}", is not there or is not one of the roots.)",
                          folder.string()));
}

CheckpointTarget CheckpointTarget::of_folder(const Parameters& parameters) {
  return {files_in(platform::absolute_path(parameters.text("workspace").value_or(".")))};
}

CheckpointTarget CheckpointTarget::for_command(Service& service, const Parameters& parameters) {
  if (const std::optional<std::string> typed = parameters.text("session")) {
    const SessionFamily family = find_session_or_log(service, *typed, kForFacts);
    SessionFacts facts = facts_of(service, family);
    return {parameters.text("workspace") ? of_folder(parameters).files
                                         : files_in(family.session.summary.about.cwd.value_or("")),
            std::move(facts)};
  }
  CheckpointTarget target = of_folder(parameters);
  const std::shared_ptr<History> history = service.history();
  if (const std::optional<std::string> id = history->latest_in(target.files.workspace().canonical))
    target.facts = facts_of(service, history->family(*id, kForFacts));
  return target;
}

SaveResult save_checkpoint(Service& service, const CheckpointTarget& target, const Parameters& parameters) {
  const std::string topic = parameters.note("topic");
  const Tier default_tier = topic.empty() ? Tier::Full : Tier::Archive;
  const auto tier = static_cast<Tier>(
      parameters.choice("tier", tier_names()).value_or(static_cast<std::size_t>(default_tier)));
  const SaveRequest request{tier, target.facts ? target.facts->redactor.redacted(topic) : "",
                            language_in(parameters), milliseconds_now()};
  const Path& folder = target.files.workspace().as_given;
  if (!target.facts)
    throw Error(ErrorKind::NotFound, "session-not-found",
                fmt::format("No session has worked in {}. Run this in its working folder, or give its id.",
                            folder.string()));

  const auto plan = [&] {
    return plan_save(target.files, *target.facts, request, service.config()->settings.checkpoints);
  };
  return {target.facts->session_id, tier,
          parameters.flag("preview", false) ? FileEdits{true, folder, plan()} : apply_plan(target, plan)};
}

SaveResult save_automatically(Service& service, const CheckpointTarget& target) {
  const SessionFacts& facts = target.facts.value();
  if (!facts.has_prompt || facts.is_subagent) return {facts.session_id};
  const StateFile state(target.files.read(kStatePath).value_or(""));
  const auto reasons =
      reasons_to_save(facts, state.counters_for(facts), service.config()->settings.checkpoints);
  const Tier tier = reasons.empty() ? Tier::Full : std::max(Tier::Full, reasons.front().tier);
  return save_checkpoint(service, target, {{{"tier", std::string(tier_name(tier))}}});
}

SaveResult save_if_opted_in(Service& service, const std::string& id) {
  return service.config()->settings.checkpoints.is_automatic
             ? save_automatically(service, CheckpointTarget::of_session(service, id))
             : SaveResult{id};
}

Json save_result_json(const SaveResult& saved) {
  return Json::object({{"sessionId", saved.session_id},
                       {"tier", saved.tier ? Json(tier_name(*saved.tier)) : Json(nullptr)}})
      .with_all_of(file_edits_json(saved.changes));
}

FileEdits create_starter_files(const CheckpointTarget& target, const Parameters& parameters) {
  return apply_plan(target, [&] { return plan_starters(target.files, language_in(parameters)); });
}

std::string instructions_for_agents(const CheckpointTarget& target, const Parameters& parameters) {
  return instructions_in(target.files.language(language_in(parameters)));
}

FileEdits record_decision(const CheckpointTarget& target, const Parameters& parameters, Redactor redactor) {
  Decision decision{local_day(milliseconds_now()), parameters.required_note("title")};
  for (const Term& label : term::kDecisionLabels) {
    std::vector<std::string> values = parameters.notes(std::string(label.key));
    if (values.empty() && decision.fields.empty()) values.push_back(decision.title);
    if (!values.empty()) decision.fields.push_back({&label, std::move(values)});
  }
  std::vector<std::string*> texts{&decision.title};
  for (Decision::Field& field : decision.fields) {
    for (std::string& value : field.values) texts.push_back(&value);
  }
  redact_together(texts, std::move(redactor));
  return apply_plan(target, [&] { return plan_decision(target.files, decision, language_in(parameters)); });
}

FileEdits record_landmark(const CheckpointTarget& target, const Parameters& parameters, Redactor redactor) {
  const auto& sections = term::kLandmarkSections;
  std::vector<std::string_view> keys(sections.size());
  std::ranges::transform(sections, keys.begin(), &Term::key);

  const RootFolder& workspace = target.files.workspace();
  const std::string typed = parameters.required_note("location");
  const std::string location =
      Path(workspace.relative_path_of(typed).value_or(typed)).lexically_normal().relative_path();
  if ((Path(typed).has_root_directory() && !workspace.relative_path_of(typed)) ||
      location.starts_with("../") || location == "..")
    throw bad_parameter("location", "within the workspace", typed);

  Landmark landmark{.section = &sections[parameters.choice("section", keys).value_or(1)],
                    .location = location.empty() ? "." : location,
                    .purpose = parameters.required_note("purpose"),
                    .notes = parameters.note("notes")};
  redact_together({&landmark.purpose, &landmark.notes}, std::move(redactor));
  FileEdits changes =
      apply_plan(target, [&] { return plan_landmark(target.files, landmark, language_in(parameters)); });
  if (is_missing_location(workspace, landmark.location)) {
    changes.warnings.push_back(
        {"missing-landmark", landmark.location + " is not in the workspace, so it is flagged as missing."});
  }
  return changes;
}

std::optional<Language> language_in(const Parameters& parameters) {
  const std::optional<std::size_t> chosen = parameters.choice("language", {"en", "zh"});
  return chosen ? std::optional(static_cast<Language>(*chosen)) : std::nullopt;
}

void require_figures(const Session& session) {
  if (const std::optional<Warning> reason = session.summary.about.why_no_figures())
    throw Error(ErrorKind::Unsupported, reason->code, reason->message);
}

}  // namespace wi::checkpoints
