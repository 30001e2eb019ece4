#pragma once

#include <optional>
#include <vector>

#include "app/service.h"
#include "session/ledger.h"

namespace wi::usage {

/// Holds every model call of every session, each counted once, and prices them.
class AllCalls {
 public:
  explicit AllCalls(Service& service)
      : history_(service.history()),
        by_log_(history_->all_sessions().calls_by_log()),
        attributed_(count_each_call_once(by_log_)),
        pricer_(service.prices()) {}
  AllCalls(const AllCalls&) = delete;
  AllCalls& operator=(const AllCalls&) = delete;

  const std::vector<LoggedCalls>& by_log() const { return by_log_; }
  /// The calls of one log follow one another.
  const std::vector<AttributedCall>& calls() const { return attributed_.calls; }
  const std::vector<AttributedCall>& unlogged() const { return attributed_.unlogged; }
  const PricingDoubts& doubts() const { return pricer_.doubts(); }

  std::optional<double> dollars_for(const AttributedCall& call) {
    if (std::exchange(last_root_, call.root) != call.root)
      pricer_.fall_back_on(call.root->ledger.logged_costs);
    return call.logged_calls->ledger.dollars_for(*call.line, pricer_);
  }

 private:
  std::shared_ptr<History> history_;  // The logs' metadata points into its agents.
  std::vector<LoggedCalls> by_log_;
  AttributedCalls attributed_;
  Pricer pricer_;
  const LoggedCalls* last_root_ = nullptr;
};

}  // namespace wi::usage
