#pragma once

#include <pthread.h>

namespace wi {

/// This thread's own `T`, one for each type. In place of `thread_local`, whose memory MinGW frees before it
/// runs the destructor.
template <typename T>
T& per_thread() {
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    pthread_key_create(&made, [](void* own) { delete static_cast<T*>(own); });
    return made;
  }();
  auto* own = static_cast<T*>(pthread_getspecific(key));
  if (own == nullptr) {
    own = new T;
    pthread_setspecific(key, own);
  }
  return *own;
}

}  // namespace wi
