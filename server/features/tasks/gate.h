#pragma once

#include <string>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "features/breakpoints/evaluation.h"

namespace wi::tasks {

struct GateOutcome {
  std::string gate;
  breakpoints::CallDecision decision;
  std::vector<Warning> warnings;

  bool may_pass() const { return decision.kind == breakpoints::CallDecision::Kind::Go; }
};

/// Takes the parameters `name` and `task`. A task that may not pass is ended as stopped, and a task that has
/// already stopped or stalled passes no gate.
GateOutcome pass_gate(Service& service, const Parameters& parameters);

Json gate_json(const GateOutcome& outcome);

}  // namespace wi::tasks
