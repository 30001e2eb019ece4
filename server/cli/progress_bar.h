#pragma once

#include <memory>
#include <thread>

#include "base/wakeup.h"
#include "history/history.h"

namespace wi::cli {

/// While it lives, shows on a terminal's stderr how far any long indexing is. It leaves nothing behind.
class ProgressBar {
 public:
  explicit ProgressBar(std::shared_ptr<History> history);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

 private:
  void draw_until_done();

  std::shared_ptr<History> history_;
  Wakeup done_;
  std::thread drawer_;
};

}  // namespace wi::cli
