#include "features/checkpoints/status.h"

#include <algorithm>
#include <array>

#include "app/common_json.h"

namespace wi::checkpoints {
namespace {

Json key_json(const Term* term) {
  return term != nullptr ? Json(term->key) : Json(nullptr);
}

Json line_json(const ParsedLine& parsed) {
  /// The names are in the order of `ParsedLine::Kind`. Blank lines and table rules never get here.
  constexpr std::array kKinds{"text", "text", "item", "item", "row", "row", "code"};
  return Json::object({{"kind", kKinds[static_cast<std::size_t>(parsed.kind)]},
                       {"label", key_json(parsed.label)},
                       {"text", parsed.text},
                       {"done", parsed.is_ticked},
                       {"cells", Json::array(parsed.cells)}});
}

Json state_json(const Contents& contents) {
  const auto section_json = [](const Contents::StateSection& section) {
    return Json::object({{"key", key_json(section.heading)},
                         {"title", section.title},
                         {"lines", Json::array(section.lines, line_json)}});
  };
  const std::vector<ParsedLine> task = contents.lines_in(term::kActiveTask);
  return Json::object({
      {"language", contents.language == Language::Chinese ? "zh" : "en"},
      {"updatedAt", contents.state.updated_at()},
      {"activeTask", task.empty() ? Json(nullptr) : Json(unescaped(task.front().text))},
      {"sections", Json::array(contents.state_sections, section_json)},
  });
}

Json decision_json(const Decision& decision) {
  const auto field_json = [](const Decision::Field& field) {
    return Json::object({{"label", key_json(field.label)}, {"values", Json::array(field.values)}});
  };
  return Json::object({{"date", decision.day},
                       {"title", decision.title},
                       {"fields", Json::array(decision.fields, field_json)}});
}

Json landmark_json(const Landmark& landmark) {
  return Json::object({
      {"section", key_json(landmark.section)},
      {"sectionTitle", landmark.section_title},
      {"location", landmark.location},
      {"purpose", text_or_null(landmark.purpose)},
      {"notes", text_or_null(landmark.notes)},
      {"missing", landmark.is_missing},
  });
}

Json due_json(const std::vector<SaveReason>& reasons) {
  if (reasons.empty()) return nullptr;
  const auto reason_json = [](const SaveReason& reason) {
    return Json::object({{"tier", tier_name(reason.tier)},
                         {"code", reason.code},
                         {"value", reason.value},
                         {"threshold", reason.threshold}});
  };
  return Json::object(
      {{"tier", tier_name(reasons.front().tier)}, {"reasons", Json::array(reasons, reason_json)}});
}

}  // namespace

CheckpointStatus checkpoint_status(Service& service, const CheckpointTarget& target) {
  CheckpointStatus status{Contents(target.files), target.files.archive_names()};
  if (!target.facts) return status;
  const SaveCounters counters = status.contents.state.counters_for(*target.facts);
  status.calls_since_save = std::max<std::int64_t>(0, target.facts->tool_calls() - counters.calls_at_full);
  status.reasons = reasons_to_save(*target.facts, counters, service.config()->settings.checkpoints);
  return status;
}

Json checkpoint_status_json(const CheckpointTarget& target, const CheckpointStatus& status) {
  const Path& workspace = target.files.workspace().as_given;
  const auto archived_json = [&](const std::string& name) {
    return Json::object({{"name", name}, {"path", (workspace / kArchivePath / name).native()}});
  };
  const Contents& contents = status.contents;
  return Json::object({
      {"workspace", workspace.native()},
      {"sessionId", target.facts ? Json(target.facts->session_id) : Json(nullptr)},
      {"due", due_json(status.reasons)},
      {"toolCallsSinceSave", status.calls_since_save},
      {"state", contents.has_state ? state_json(contents) : Json(nullptr)},
      {"decisions", Json::array(contents.decisions, decision_json)},
      {"landmarks", Json::array(contents.landmarks, landmark_json)},
      {"archive", Json::array(status.archive_names, archived_json)},
      {"warnings", Json::array(contents.warnings, warning_json)},
  });
}

}  // namespace wi::checkpoints
