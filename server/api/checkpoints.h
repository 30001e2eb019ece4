#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/changes.h"
#include "api/parameters.h"
#include "api/service.h"
#include "checkpoints/contents.h"
#include "checkpoints/due.h"
#include "checkpoints/hand_off.h"

namespace wi::api {

/// A workspace's checkpoint files, and the session that they are to be about.
struct Desk {
  checkpoints::Notebook notebook;
  std::optional<checkpoints::Facts> facts;

  /// For a route: the session's working folder, which must be one of the roots. Throws `no-workspace`.
  static Desk of_session(Service& service, const std::string& id);
  /// For a command, which may work in any folder: `workspace`, or else the current one.
  static Desk here(const Parameters& parameters);
  /// As `here`, with that folder's latest session if it has any. Or with the one that `session` names, and
  /// then by default in its own working folder.
  static Desk for_command(Service& service, const Parameters& parameters);
};

std::string_view tier_name(checkpoints::Tier tier);

struct Saved {
  std::string session_id;
  std::optional<checkpoints::Tier> tier;  ///< Empty if it was automatic, and there was no call for it.
  Changes changes;
};

/// Takes `tier`, `topic`, `language` and `preview`.
Saved save_checkpoint(Service& service, const Desk& desk, const Parameters& parameters);
/// A full one, or an archive if that is due. Nothing for a session that has had no prompt.
Saved save_automatically(Service& service, const Desk& desk);
/// As that, if the setting `autoCheckpoint` is on.
Saved save_if_opted_in(Service& service, const std::string& id);
Json saved_json(const Saved& saved);

/// Each takes `language`.
Changes start_checkpoints(const Desk& desk, const Parameters& parameters);
std::string instructions_for_agents(const Desk& desk, const Parameters& parameters);
/// Also takes `title`, and the keys of `term::kDecisionLabels`.
Changes record_decision(const Desk& desk, const Parameters& parameters);
/// Also takes `location`, `purpose`, `section` and `notes`.
Changes record_landmark(const Desk& desk, const Parameters& parameters);

/// Takes `budget`. Throws `no-checkpoint`.
checkpoints::HandOff hand_off(Service& service, const Desk& desk, const Parameters& parameters);
Json hand_off_json(const checkpoints::HandOff& hand_off);

}  // namespace wi::api
