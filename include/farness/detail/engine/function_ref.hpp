#pragma once

#include <farness/detail/config.hpp>

namespace farness::detail::inline FARNESS_FLAGS {

template <class Signature>
class function_ref;

/// A borrowed callable. It keeps the user's types out of the engine, which is thus compiled once.
template <class Result, class... Arguments>
class function_ref<Result(Arguments...)> {
 public:
  template <class Callable>
  function_ref(const Callable& callable)  // NOLINT(*-explicit-constructor)
      : callable_(&callable), call_([](const void* target, Arguments... arguments) -> Result {
          return (*static_cast<const Callable*>(target))(arguments...);
        }) {}

  Result operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace farness::detail::inline FARNESS_FLAGS
