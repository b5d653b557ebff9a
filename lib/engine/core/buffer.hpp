#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

namespace levelsmith {

/// Gives a block, or null, a larger size and keeps what it holds. A large one is mapped by itself, since the
/// heap would copy it and keep the old pages. Throws `std::bad_alloc`.
void* grown_block(void* block, std::size_t bytes, std::size_t new_bytes);
void free_block(void* block, std::size_t bytes);

/// An array of plain values for the searches. Unlike a vector it leaves new elements unwritten, and its
/// memory follows its size, with no second copy while it grows.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept { *this = std::move(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    if (this == &other) return *this;
    free_block(items_, capacity_ * sizeof(T));
    items_ = std::exchange(other.items_, nullptr);
    size_ = std::exchange(other.size_, 0);
    capacity_ = std::exchange(other.capacity_, 0);
    return *this;
  }
  ~Buffer() { free_block(items_, capacity_ * sizeof(T)); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] T* data() { return items_; }
  [[nodiscard]] const T* data() const { return items_; }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size_; }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }

  void resize(std::size_t size) {
    reserve(size);
    size_ = size;
  }

  void assign(std::size_t size, const T& value) {
    resize(size);
    std::fill_n(data(), size, value);
  }

  void push_back(const T& value) {
    reserve(size_ + 1);
    data()[size_++] = value;
  }

  void append(std::span<const T> values) {
    resize(size_ + values.size());
    std::copy(values.begin(), values.end(), data() + size_ - values.size());
  }

  void reserve(std::size_t capacity) {
    if (capacity > capacity_) [[unlikely]]
      grow(std::max(capacity, 2 * capacity_));
  }

 private:
  [[gnu::noinline]] void grow(std::size_t capacity) {
    items_ = static_cast<T*>(grown_block(items_, capacity_ * sizeof(T), capacity * sizeof(T)));
    capacity_ = capacity;
  }

  T* items_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace levelsmith
