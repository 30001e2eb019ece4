#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/file_edits.h"
#include "app/parameters.h"
#include "app/service.h"
#include "features/checkpoints/contents.h"
#include "features/checkpoints/hand_off.h"
#include "features/checkpoints/save_reasons.h"

namespace wi::checkpoints {

/// A workspace's checkpoint files, and the session that they are to be about.
struct CheckpointTarget {
  CheckpointFiles files;
  std::optional<SessionFacts> facts;

  /// For a route: the session's working folder, which must be one of the roots. Throws `no-workspace`.
  static CheckpointTarget of_session(Service& service, const std::string& id);
  /// For a command, which may work in any folder: `workspace`, or else the current one.
  static CheckpointTarget here(const Parameters& parameters);
  /// As `here`, with that folder's latest session if it has any. Or with the one that `session` names, and
  /// then by default in its own working folder.
  static CheckpointTarget for_command(Service& service, const Parameters& parameters);
};

std::string_view tier_name(Tier tier);

struct SaveResult {
  std::string session_id;
  std::optional<Tier> tier;  ///< Empty if it was automatic, and there was no call for it.
  FileEdits changes;
};

/// Takes `tier`, `topic`, `language` and `preview`.
SaveResult save_checkpoint(Service& service, const CheckpointTarget& target, const Parameters& parameters);
/// A full one, or an archive if that is due. Nothing for a session that has had no prompt.
SaveResult save_automatically(Service& service, const CheckpointTarget& target);
/// As that, if the setting `autoCheckpoint` is on.
SaveResult save_if_opted_in(Service& service, const std::string& id);
Json save_result_json(const SaveResult& saved);

/// Each takes `language`.
FileEdits start_checkpoints(const CheckpointTarget& target, const Parameters& parameters);
std::string instructions_for_agents(const CheckpointTarget& target, const Parameters& parameters);
/// Also takes `title`, and the keys of `term::kDecisionLabels`.
FileEdits record_decision(const CheckpointTarget& target, const Parameters& parameters);
/// Also takes `location`, `purpose`, `section` and `notes`.
FileEdits record_landmark(const CheckpointTarget& target, const Parameters& parameters);

/// Takes `budget`. Throws `no-checkpoint`.
HandOff hand_off(Service& service, const CheckpointTarget& target, const Parameters& parameters);
Json hand_off_json(const HandOff& hand_off);

}  // namespace wi::checkpoints
