#pragma once

#include <string>
#include <utility>

namespace mote {

/// The reason why something could not be done, as a phrase to show to a person.
struct Failure {
    std::string reason;
};

/// Holds either a value or the reason for a failure. Mote returns this instead of throwing.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)), succeeded_(true) {}
    Result(Failure failure) : reason_(std::move(failure.reason)) {}

    explicit operator bool() const { return succeeded_; }
    /// After a failure the value is default-constructed.
    T& operator*() { return value_; }
    const T& operator*() const { return value_; }
    T* operator->() { return &value_; }
    const T* operator->() const { return &value_; }
    [[nodiscard]] const std::string& reason() const { return reason_; }

private:
    T value_{};
    std::string reason_;
    bool succeeded_ = false;
};

} // namespace mote
