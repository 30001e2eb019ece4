#include "features/checkpoints/operations.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/session_lookup.h"
#include "base/calendar.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "features/checkpoints/edits.h"

namespace wi::checkpoints {
namespace {

/// In the order of `Tier`.
std::vector<std::string_view> tier_names() {
  return {"quick", "full", "archive"};
}

CheckpointFiles files_in(const Path& folder) {
  if (const std::optional<Path> canonical = canonical_folder(folder))
    return CheckpointFiles({folder, *canonical});
  throw Error(ErrorKind::NotFound, "no-workspace",
              fmt::format(R"(The working folder "{}" is not there. Name another with --workspace.)",
                          folder.string()));
}

SessionFacts facts_of(const SessionFamily& family) {
  if (const std::optional<Warning> reason = family.session.summary.about.why_no_figures())
    throw Error(ErrorKind::Unsupported, reason->code, reason->message);
  return SessionFacts(family);
}

std::optional<Language> language_in(const Parameters& parameters) {
  const std::optional<std::size_t> chosen = parameters.choice("language", {"en", "zh"});
  return chosen ? std::optional(static_cast<Language>(*chosen)) : std::nullopt;
}

FileEdits write(const CheckpointTarget& target, const std::function<std::vector<FileChange>()>& plan) {
  return {.folder = target.files.workspace().as_given, .files = target.files.write(plan)};
}

}  // namespace

CheckpointTarget CheckpointTarget::of_session(Service& service, const std::string& id) {
  const SessionFamily family = service.history()->family(id, kForFacts);
  const Path folder = family.session.summary.about.cwd.value_or("");
  if (std::optional<RootFolder> root = service.root_at(folder))
    return {CheckpointFiles(std::move(*root)), facts_of(family)};
  throw Error(ErrorKind::NotFound, "no-workspace",
              fmt::format(R"(The session's working folder, "{}", is not there or is not one of the roots.)",
                          folder.string()));
}

CheckpointTarget CheckpointTarget::here(const Parameters& parameters) {
  return {files_in(platform::absolute_path(parameters.text("workspace").value_or(".")))};
}

CheckpointTarget CheckpointTarget::for_command(Service& service, const Parameters& parameters) {
  if (const std::optional<std::string> typed = parameters.text("session")) {
    const SessionFamily family = find_session_or_log(service, *typed, kForFacts);
    SessionFacts facts = facts_of(family);
    return {parameters.text("workspace") ? here(parameters).files
                                         : files_in(family.session.summary.about.cwd.value_or("")),
            std::move(facts)};
  }
  CheckpointTarget target = here(parameters);
  const std::shared_ptr<History> history = service.history();
  if (const std::optional<std::string> id = history->latest_in(target.files.workspace().canonical))
    target.facts = facts_of(history->family(*id, kForFacts));
  return target;
}

std::string_view tier_name(Tier tier) {
  return tier_names()[static_cast<std::size_t>(tier)];
}

SaveResult save_checkpoint(Service& service, const CheckpointTarget& target, const Parameters& parameters) {
  const std::string topic = parameters.note("topic");
  const Tier usual = topic.empty() ? Tier::Full : Tier::Archive;
  const auto tier =
      static_cast<Tier>(parameters.choice("tier", tier_names()).value_or(static_cast<std::size_t>(usual)));
  const SaveRequest request{tier, topic, language_in(parameters), milliseconds_now()};
  const Path& folder = target.files.workspace().as_given;
  if (!target.facts)
    throw Error(ErrorKind::NotFound, "session-not-found",
                fmt::format("No session has worked in {}. Run this in its working folder, or give its id.",
                            folder.string()));

  const auto plan = [&] {
    return plan_save(target.files, *target.facts, request, service.config()->settings.checkpoints);
  };
  return {target.facts->session_id, tier,
          parameters.flag("preview", false) ? FileEdits{true, folder, plan()} : write(target, plan)};
}

SaveResult save_automatically(Service& service, const CheckpointTarget& target) {
  const SessionFacts& facts = target.facts.value();
  if (!facts.has_prompt || facts.is_subagent) return {facts.session_id};
  const StateFile state(target.files.read(kStatePath).value_or(""));
  const auto reasons = reasons_to_save(facts, state.marks_for(facts), service.config()->settings.checkpoints);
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

FileEdits start_checkpoints(const CheckpointTarget& target, const Parameters& parameters) {
  return write(target, [&] { return plan_starters(target.files, language_in(parameters)); });
}

std::string instructions_for_agents(const CheckpointTarget& target, const Parameters& parameters) {
  return instructions_for_agents(target.files.language(language_in(parameters)));
}

FileEdits record_decision(const CheckpointTarget& target, const Parameters& parameters) {
  Decision decision{local_day(milliseconds_now()), parameters.required_note("title")};
  for (const Term& label : term::kDecisionLabels) {
    std::vector<std::string> values = parameters.notes(std::string(label.key));
    if (values.empty() && decision.fields.empty()) values.push_back(decision.title);
    if (!values.empty()) decision.fields.push_back({&label, std::move(values)});
  }
  return write(target, [&] { return plan_decision(target.files, decision, language_in(parameters)); });
}

FileEdits record_landmark(const CheckpointTarget& target, const Parameters& parameters) {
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

  const Landmark landmark{.section = &sections[parameters.choice("section", keys).value_or(1)],
                          .location = location.empty() ? "." : location,
                          .purpose = parameters.required_note("purpose"),
                          .notes = parameters.note("notes")};
  FileEdits changes =
      write(target, [&] { return plan_landmark(target.files, landmark, language_in(parameters)); });
  if (is_gone(workspace, landmark.location)) {
    changes.warnings.push_back(
        {"missing-landmark", landmark.location + " is not in the workspace, so it is flagged as missing."});
  }
  return changes;
}

HandOff hand_off(Service& service, const CheckpointTarget& target, const Parameters& parameters) {
  const std::size_t budget = parameters.count(
      "budget", static_cast<std::size_t>(service.config()->settings.checkpoints.hand_off_tokens));
  if (std::cmp_less(budget, kHandOffTokensRange.min) || std::cmp_greater(budget, kHandOffTokensRange.max)) {
    throw bad_parameter("budget",
                        fmt::format("from {} to {}", kHandOffTokensRange.min, kHandOffTokensRange.max),
                        std::to_string(budget));
  }
  const Contents contents(target.files);
  if (contents.is_empty()) {
    throw Error(ErrorKind::NotFound, "no-checkpoint",
                fmt::format("{} has no checkpoint. `workspace-inspector checkpoint save` writes one.",
                            target.files.workspace().as_given.string()));
  }
  return write_hand_off(contents, static_cast<std::int64_t>(budget));
}

Json hand_off_json(const HandOff& hand_off) {
  return Json::object(
      {{"text", hand_off.text}, {"tokens", hand_off.tokens}, {"omittedLines", hand_off.omitted_lines}});
}

}  // namespace wi::checkpoints
