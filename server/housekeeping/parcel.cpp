#include "housekeeping/parcel.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace wi::housekeeping {

void Parcel::put_main_log_first() {
  std::map<std::string_view, std::size_t> places;
  for (const std::string& subagent : subagent_ids) places.emplace(subagent, places.size() + 1);
  std::ranges::sort(items, {}, [&](const Item& item) {
    const auto place = places.find(item.owner);
    return std::tuple(place == places.end() ? 0 : place->second, !item.is_log(), item.root,
                      std::string_view(item.path));
  });
}

}  // namespace wi::housekeeping
