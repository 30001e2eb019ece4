#pragma once

#include <memory>
#include <thread>

#include "api/service.h"
#include "base/wakeup.h"

namespace wi::cli {

/// While it lives, shows on a terminal's stderr how far any long work is. It leaves nothing behind.
class ProgressBar {
 public:
  explicit ProgressBar(api::Service& service);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

 private:
  void draw_until_done();

  std::shared_ptr<History> history_;
  const Progress& housekeeping_;
  Wakeup done_;
  std::thread drawer_;
};

}  // namespace wi::cli
