#pragma once

#include <string>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "features/checkpoints/hand_off.h"

/// Finds what a hand-off is made from, and the ways to start a session with it. Nothing here writes. Each
/// function reads the parameters `budget` and `language`.
namespace wi::checkpoints {

struct Resumption {
  /// A command line that starts an agent with the hand-off.
  struct Start {
    std::string agent;
    std::string program;
    std::string command;
  };

  HandOff hand_off;
  std::string session_id;  ///< It is "" if the hand-off comes from a checkpoint alone.
  Path folder;
  std::vector<Start> starts;
};

/// `family` must have been read with `kForFacts`. It needs no checkpoint, but takes people's notes and edits
/// from the one in `workspace`.
Resumption resume_session(Service& service, const SessionFamily& family,
                          const std::optional<RootFolder>& workspace, const Parameters& parameters);

/// Hands over the work of the session that last saved in `workspace`, or what the checkpoint alone says if
/// that session's log is not here. Throws `no-checkpoint`.
Resumption resume_checkpoint(Service& service, const RootFolder& workspace, const Parameters& parameters);

Json resumption_json(const Resumption& resumption);

}  // namespace wi::checkpoints
