#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/common_json.h"
#include "app/parameters.h"
#include "app/service.h"
#include "features/checkpoints/contents.h"
#include "features/checkpoints/tiers.h"

namespace wi::checkpoints {

/// A workspace's checkpoint files, and the session that they are to be about.
struct CheckpointTarget {
  CheckpointFiles files;
  std::optional<SessionFacts> facts;

  /// Routes use this. It takes the session's working folder, which must be one of the roots. Throws
  /// `no-workspace`.
  static CheckpointTarget of_session(Service& service, const std::string& id);
  /// Takes the folder in the parameter `workspace`, or else the current one, and no session. It may be any
  /// folder, so only commands may use this.
  static CheckpointTarget of_folder(const Parameters& parameters);
  /// Takes the session in the parameter `session`, or else the folder's latest if it has any. The folder is
  /// the parameter `workspace`, else the named session's working folder, else the current one.
  static CheckpointTarget for_command(Service& service, const Parameters& parameters);
};

struct SaveResult {
  std::string session_id;
  std::optional<Tier> tier;  ///< It is unset if an automatic save was skipped.
  FileEdits changes;
};

/// Reads the parameters `tier`, `topic`, `language` and `preview`.
SaveResult save_checkpoint(Service& service, const CheckpointTarget& target, const Parameters& parameters);
/// Makes a full save, or an archive if one is due. It skips a subagent, and a session that has had no prompt.
SaveResult save_automatically(Service& service, const CheckpointTarget& target);
/// Calls `save_automatically` if the setting `autoCheckpoint` is on.
SaveResult save_if_opted_in(Service& service, const std::string& id);
Json save_result_json(const SaveResult& saved);

/// Creates the starter files that are missing. Reads the parameter `language`.
FileEdits create_starter_files(const CheckpointTarget& target, const Parameters& parameters);
/// Returns the lines to add to AGENTS.md or CLAUDE.md. Reads the parameter `language`.
std::string instructions_for_agents(const CheckpointTarget& target, const Parameters& parameters);
/// Reads the parameters `title` and `language`, and one for each key of `term::kDecisionLabels`.
FileEdits record_decision(const CheckpointTarget& target, const Parameters& parameters, Redactor redactor);
/// Reads the parameters `location`, `purpose`, `section`, `notes` and `language`.
FileEdits record_landmark(const CheckpointTarget& target, const Parameters& parameters, Redactor redactor);

/// Reads the parameter `language`.
std::optional<Language> language_in(const Parameters& parameters);
/// Throws the reason why the session's log says nothing of its work, if it does not.
void require_figures(const Session& session);

}  // namespace wi::checkpoints
