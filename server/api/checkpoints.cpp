#include "api/checkpoints.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/sessions.h"
#include "base/calendar.h"
#include "base/platform.h"
#include "base/text.h"
#include "checkpoints/edits.h"

namespace wi::api {
namespace {

using checkpoints::Facts;
using checkpoints::Language;
using checkpoints::Notebook;
using checkpoints::Term;
using checkpoints::Tier;

/// In the order of `Tier`.
std::vector<std::string_view> tier_names() {
  return {"quick", "full", "archive"};
}

Notebook notebook_in(const Path& folder) {
  if (const std::optional<Path> canonical = canonical_folder(folder)) return Notebook({folder, *canonical});
  throw Error(Fault::NotFound, "no-workspace",
              fmt::format(R"(The working folder "{}" is not there. Name another with --workspace.)",
                          folder.string()));
}

Facts facts_of(const SessionFamily& family) {
  if (const std::optional<Warning> reason = family.session.summary.about.why_no_figures())
    throw Error(Fault::Unsupported, reason->code, reason->message);
  return Facts(family);
}

std::optional<Language> language_in(const Parameters& parameters) {
  const std::optional<std::size_t> chosen = parameters.choice("language", {"en", "zh"});
  return chosen ? std::optional(static_cast<Language>(*chosen)) : std::nullopt;
}

Changes write(const Desk& desk, const std::function<std::vector<FileChange>()>& plan) {
  return {.folder = desk.notebook.workspace().spelled, .files = desk.notebook.write(plan)};
}

}  // namespace

Desk Desk::of_session(Service& service, const std::string& id) {
  const SessionFamily family = service.history()->family(id, checkpoints::kForFacts);
  const Path folder = family.session.summary.about.cwd.value_or("");
  if (std::optional<Boundary> root = service.root_at(folder))
    return {Notebook(std::move(*root)), facts_of(family)};
  throw Error(Fault::NotFound, "no-workspace",
              fmt::format(R"(The session's working folder, "{}", is not there or is not one of the roots.)",
                          folder.string()));
}

Desk Desk::here(const Parameters& parameters) {
  return {notebook_in(platform::absolute_path(parameters.text("workspace").value_or(".")))};
}

Desk Desk::for_command(Service& service, const Parameters& parameters) {
  if (const std::optional<std::string> typed = parameters.text("session")) {
    const SessionFamily family = read_family(service, *typed, checkpoints::kForFacts);
    Facts facts = facts_of(family);
    return {parameters.text("workspace") ? here(parameters).notebook
                                         : notebook_in(family.session.summary.about.cwd.value_or("")),
            std::move(facts)};
  }
  Desk desk = here(parameters);
  const std::shared_ptr<History> history = service.history();
  if (const std::optional<std::string> id = history->latest_in(desk.notebook.workspace().canonical))
    desk.facts = facts_of(history->family(*id, checkpoints::kForFacts));
  return desk;
}

std::string_view tier_name(Tier tier) {
  return tier_names()[static_cast<std::size_t>(tier)];
}

Saved save_checkpoint(Service& service, const Desk& desk, const Parameters& parameters) {
  const std::string topic = parameters.note("topic");
  const Tier usual = topic.empty() ? Tier::Full : Tier::Archive;
  const auto tier =
      static_cast<Tier>(parameters.choice("tier", tier_names()).value_or(static_cast<std::size_t>(usual)));
  const checkpoints::SaveRequest request{tier, topic, language_in(parameters), milliseconds_now()};
  const Path& folder = desk.notebook.workspace().spelled;
  if (!desk.facts)
    throw Error(Fault::NotFound, "session-not-found",
                fmt::format("No session has worked in {}. Run this in its working folder, or give its id.",
                            folder.string()));

  const auto plan = [&] {
    return checkpoints::plan_save(desk.notebook, *desk.facts, request,
                                  service.config()->settings.checkpoints);
  };
  return {desk.facts->session_id, tier,
          parameters.flag("preview", false) ? Changes{true, folder, plan()} : write(desk, plan)};
}

Saved save_automatically(Service& service, const Desk& desk) {
  const Facts& facts = desk.facts.value();
  if (!facts.has_prompt || facts.is_subagent) return {facts.session_id};
  const checkpoints::StateFile state(desk.notebook.read(checkpoints::kStatePath).value_or(""));
  const auto reasons =
      checkpoints::reasons_to_save(facts, state.marks_for(facts), service.config()->settings.checkpoints);
  const Tier tier = reasons.empty() ? Tier::Full : std::max(Tier::Full, reasons.front().tier);
  return save_checkpoint(service, desk, {{{"tier", std::string(tier_name(tier))}}});
}

Saved save_if_opted_in(Service& service, const std::string& id) {
  return service.config()->settings.checkpoints.is_automatic
             ? save_automatically(service, Desk::of_session(service, id))
             : Saved{id};
}

Json saved_json(const Saved& saved) {
  return Json::object({{"sessionId", saved.session_id},
                       {"tier", saved.tier ? Json(tier_name(*saved.tier)) : Json(nullptr)}})
      .with_all_of(changes_json(saved.changes));
}

Changes start_checkpoints(const Desk& desk, const Parameters& parameters) {
  return write(desk, [&] { return checkpoints::plan_starters(desk.notebook, language_in(parameters)); });
}

std::string instructions_for_agents(const Desk& desk, const Parameters& parameters) {
  return checkpoints::instructions_for_agents(desk.notebook.language(language_in(parameters)));
}

Changes record_decision(const Desk& desk, const Parameters& parameters) {
  checkpoints::Decision decision{local_day(milliseconds_now()), parameters.required_note("title")};
  for (const Term& label : checkpoints::term::kDecisionLabels) {
    std::vector<std::string> values = parameters.notes(std::string(label.key));
    if (values.empty() && decision.fields.empty()) values.push_back(decision.title);
    if (!values.empty()) decision.fields.push_back({&label, std::move(values)});
  }
  return write(desk,
               [&] { return checkpoints::plan_decision(desk.notebook, decision, language_in(parameters)); });
}

Changes record_landmark(const Desk& desk, const Parameters& parameters) {
  const auto& sections = checkpoints::term::kLandmarkSections;
  std::vector<std::string_view> keys(sections.size());
  std::ranges::transform(sections, keys.begin(), &Term::key);

  const Boundary& workspace = desk.notebook.workspace();
  const std::string typed = parameters.required_note("location");
  const std::string location =
      Path(workspace.remainder_of(typed).value_or(typed)).lexically_normal().relative_path();
  if ((Path(typed).has_root_directory() && !workspace.remainder_of(typed)) || location.starts_with("../") ||
      location == "..")
    throw bad_parameter("location", "within the workspace", typed);

  const checkpoints::Landmark landmark{.section = &sections[parameters.choice("section", keys).value_or(1)],
                                       .location = location.empty() ? "." : location,
                                       .purpose = parameters.required_note("purpose"),
                                       .notes = parameters.note("notes")};
  Changes changes = write(
      desk, [&] { return checkpoints::plan_landmark(desk.notebook, landmark, language_in(parameters)); });
  if (checkpoints::is_gone(workspace, landmark.location)) {
    changes.warnings.push_back(
        {"missing-landmark", landmark.location + " is not in the workspace, so it is flagged as missing."});
  }
  return changes;
}

checkpoints::HandOff hand_off(Service& service, const Desk& desk, const Parameters& parameters) {
  const std::size_t budget = parameters.count(
      "budget", static_cast<std::size_t>(service.config()->settings.checkpoints.hand_off_tokens));
  if (std::cmp_less(budget, kHandOffTokensRange.min) || std::cmp_greater(budget, kHandOffTokensRange.max)) {
    throw bad_parameter("budget",
                        fmt::format("from {} to {}", kHandOffTokensRange.min, kHandOffTokensRange.max),
                        std::to_string(budget));
  }
  const checkpoints::Contents contents(desk.notebook);
  if (contents.is_empty()) {
    throw Error(Fault::NotFound, "no-checkpoint",
                fmt::format("{} has no checkpoint. `workspace-inspector checkpoint save` writes one.",
                            desk.notebook.workspace().spelled.string()));
  }
  return checkpoints::write_hand_off(contents, static_cast<std::int64_t>(budget));
}

Json hand_off_json(const checkpoints::HandOff& hand_off) {
  return Json::object(
      {{"text", hand_off.text}, {"tokens", hand_off.tokens}, {"omittedLines", hand_off.omitted_lines}});
}

}  // namespace wi::api
