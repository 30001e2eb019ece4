#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "api/parameters.h"
#include "api/service.h"
#include "base/json.h"
#include "housekeeping/storage.h"

namespace wi::api {

std::string_view category_name(Category category);

/// Takes `agent`, and for the largest sessions `offset` and `limit`.
housekeeping::Storage measure_storage(Service& service, const Parameters& parameters);
Json storage_json(const housekeeping::Storage& storage);

/// Something that could safely be freed.
struct Suggestion {
  std::string agent;
  Category category = Category::Cache;
  std::size_t keep_days = 0;
  bool uses_trash = false;
  Amount amount;

  /// Without the program's name. It previews.
  std::string command() const;
};

/// The largest first.
std::vector<Suggestion> suggestions_for(const housekeeping::Storage& storage);

/// What the trash holds under one id.
struct Trashed {
  std::string id;
  std::string agent;
  std::string title;
  Time deleted_at = 0;  ///< Of the latest part.
  Amount amount;
  std::size_t record_count = 0;
};

struct TrashList {
  Path folder;
  std::vector<Trashed> items;  ///< The latest first.
  Amount amount;
  std::vector<Warning> warnings;
};

TrashList list_trash(Service& service);
Json trash_json(const TrashList& trash);

}  // namespace wi::api
