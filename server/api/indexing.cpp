#include "api/indexing.h"

#include <algorithm>

namespace wi::api {
namespace {

Json progress_json(const Progress& progress) {
  const std::uint64_t total = progress.total;
  if (total == 0) return nullptr;
  return Json::object({{"doneBytes", std::min(total, progress.done.load())}, {"totalBytes", total}});
}

}  // namespace

Json indexing_json(Service& service) {
  const std::shared_ptr<History> history = service.history();
  Library& library = history->library();
  return Json::object({{"sessions", progress_json(library.surveyor().progress())},
                       {"text", progress_json(library.text().progress())},
                       {"housekeeping", progress_json(service.housekeeping_progress())}});
}

}  // namespace wi::api
