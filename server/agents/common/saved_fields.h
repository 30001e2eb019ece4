#pragma once

#include <string>
#include <string_view>
#include <type_traits>

/// These functions save and load a decoder's state as bytes, which only the index on the same machine ever
/// holds. A state lists its fields once, in a method `fields(visit)`. Each field must be trivially copyable,
/// or a string or vector of such values.
namespace wi {

template <typename Field>
concept Sequence = requires(Field field) { field.resize(0); };

template <typename State>
std::string save_fields(State state) {
  std::string bytes;
  const auto put = [&](const void* data, std::size_t size) {
    bytes.append(static_cast<const char*>(data), size);
  };
  state.fields([&]<typename Field>(Field& field) {
    if constexpr (Sequence<Field>) {
      const std::size_t count = field.size();
      put(&count, sizeof count);
      if (count > 0) put(field.data(), count * sizeof field[0]);
    } else {
      static_assert(std::is_trivially_copyable_v<Field>);
      put(&field, sizeof field);
    }
  });
  return bytes;
}

/// Returns a default state if `bytes` is empty.
template <typename State>
State load_fields(std::string_view bytes) {
  State state;
  if (bytes.empty()) return state;
  const auto take = [&](void* data, std::size_t size) {
    bytes.remove_prefix(bytes.copy(static_cast<char*>(data), size));
  };
  state.fields([&]<typename Field>(Field& field) {
    if constexpr (Sequence<Field>) {
      std::size_t count = 0;
      take(&count, sizeof count);
      field.resize(count);
      if (count > 0) take(field.data(), count * sizeof field[0]);
    } else {
      take(&field, sizeof field);
    }
  });
  return state;
}

}  // namespace wi
