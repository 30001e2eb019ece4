#include "api/checkpoint_status.h"

#include <algorithm>
#include <array>

#include "api/problems.h"
#include "api/shapes.h"

namespace wi::api {
namespace {

using checkpoints::Note;
using checkpoints::Term;

Json key_json(const Term* term) {
  return term != nullptr ? Json(term->key) : Json(nullptr);
}

Json note_json(const Note& note) {
  /// In the order of `Note::Kind`, of which only some are ever in a section's notes.
  constexpr std::array kKinds{"text", "text", "item", "item", "row", "row", "code"};
  return Json::object({{"kind", kKinds[static_cast<std::size_t>(note.kind)]},
                       {"label", key_json(note.label)},
                       {"text", note.text},
                       {"done", note.is_ticked},
                       {"cells", Json::array(note.cells)}});
}

Json state_json(const checkpoints::Contents& contents) {
  const auto part_json = [](const checkpoints::Contents::Part& part) {
    return Json::object({{"key", key_json(part.heading)},
                         {"title", part.title},
                         {"lines", Json::array(part.notes, note_json)}});
  };
  const std::vector<Note> task = contents.notes_in(checkpoints::term::kActiveTask);
  return Json::object({
      {"language", contents.language == checkpoints::Language::Chinese ? "zh" : "en"},
      {"updatedAt", contents.state.updated_at()},
      {"activeTask", task.empty() ? Json(nullptr) : Json(checkpoints::unescaped(task.front().text))},
      {"sections", Json::array(contents.parts, part_json)},
  });
}

Json decision_json(const checkpoints::Decision& decision) {
  const auto field_json = [](const checkpoints::Decision::Field& field) {
    return Json::object({{"label", key_json(field.label)}, {"values", Json::array(field.values)}});
  };
  return Json::object({{"date", decision.day},
                       {"title", decision.title},
                       {"fields", Json::array(decision.fields, field_json)}});
}

Json landmark_json(const checkpoints::Landmark& landmark) {
  return Json::object({
      {"section", key_json(landmark.section)},
      {"sectionTitle", landmark.section_title},
      {"location", landmark.location},
      {"purpose", text_or_null(landmark.purpose)},
      {"notes", text_or_null(landmark.notes)},
      {"missing", landmark.is_missing},
  });
}

Json due_json(const std::vector<checkpoints::Reason>& reasons) {
  if (reasons.empty()) return nullptr;
  const auto reason_json = [](const checkpoints::Reason& reason) {
    return Json::object({{"tier", tier_name(reason.tier)},
                         {"code", reason.code},
                         {"value", reason.value},
                         {"threshold", reason.threshold}});
  };
  return Json::object(
      {{"tier", tier_name(reasons.front().tier)}, {"reasons", Json::array(reasons, reason_json)}});
}

}  // namespace

CheckpointStatus checkpoint_status(Service& service, const Desk& desk) {
  CheckpointStatus status{checkpoints::Contents(desk.notebook), desk.notebook.archive_names()};
  if (!desk.facts) return status;
  const checkpoints::Marks marks = status.contents.state.marks_for(*desk.facts);
  status.calls_since_save = std::max<std::int64_t>(0, desk.facts->tool_calls() - marks.calls_at_full);
  status.reasons = checkpoints::reasons_to_save(*desk.facts, marks, service.config()->settings.checkpoints);
  return status;
}

Json checkpoint_status_json(const Desk& desk, const CheckpointStatus& status) {
  const Path& workspace = desk.notebook.workspace().spelled;
  const auto archived_json = [&](const std::string& name) {
    return Json::object({{"name", name}, {"path", (workspace / checkpoints::kArchivePath / name).native()}});
  };
  const checkpoints::Contents& contents = status.contents;
  return Json::object({
      {"workspace", workspace.native()},
      {"sessionId", desk.facts ? Json(desk.facts->session_id) : Json(nullptr)},
      {"due", due_json(status.reasons)},
      {"toolCallsSinceSave", status.calls_since_save},
      {"state", contents.has_state ? state_json(contents) : Json(nullptr)},
      {"decisions", Json::array(contents.decisions, decision_json)},
      {"landmarks", Json::array(contents.landmarks, landmark_json)},
      {"archive", Json::array(status.archive_names, archived_json)},
      {"warnings", Json::array(contents.warnings, warning_json)},
  });
}

}  // namespace wi::api
