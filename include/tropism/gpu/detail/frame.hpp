#pragma once
// What the threads of one step read, and what they leave behind.

#include <atomic>
#include <tropism/core/detail/state.hpp>
#include <tropism/gpu/detail/cell_table.hpp>

namespace tropism::detail::gpu {

/// Adds 1 from any thread, and returns the count before. One thread's results ascend.
template <class Count>
TROPISM_DEVICE Count count_one(Count& count) {
#if defined(__CUDA_ARCH__)
  return atomicAdd(&count, Count{1});
#else
  return std::atomic_ref(count).fetch_add(1, std::memory_order_relaxed);
#endif
}

/// Where a child is waiting for its serial.
struct Birth {
  std::uint64_t parent;  ///< its serial
  Identity* child;
};

/// A mark, or two of the vertices of a polygon or a polyline.
struct MarkPiece {
  std::uint64_t step, serial, key;
  Style style;
  std::uint32_t kind;
  SmallFigure figure;  ///< whose point count is the whole mark's
};

/// All that the host hears of a step, in one copy.
template <class... Kinds>
struct Report {
  static constexpr std::size_t kind_count = sizeof...(Kinds);

  /// They go on counting when there is no more room.
  struct Counts {
    unsigned births = 0, removals = 0, settlings = 0;
    unsigned long long marks = 0;
  } of_kind[kind_count];
  unsigned births = 0;
  unsigned long long mark_pieces = 0;
  Fault fault;
  Sample<Geometry<Kinds...>::dimension, typename Geometry<Kinds...>::Scalar> samples[kind_count];
};

template <class... Kinds>
struct Frame {
  using Host = State<Kinds...>;
  static constexpr int dimension = Host::dimension;
  using Scalar = typename Host::Scalar;
  using Point = typename Host::Point;
  using Parts = decltype(Host::parts);

  template <class Kind>
  static constexpr Id kind_index = index_among<Kind, Kinds...>();

  template <class Kind>
  struct Members {
    const Kind* before = nullptr;  ///< by cell and key
    Kind* after = nullptr;         ///< the same members once updated, and then their children
    Id count = 0, child_room = 0;
    CellTable<dimension, Scalar> table;
    char name[48] = {};
  };

  /// What a hook may read of the WorldSettings.
  struct Settings {
    double cell_size;
    Space space;
    std::uint64_t seed;
    Rng rng;
    std::size_t max_population;
  };

  Grid<dimension, Scalar> grid;
  Settings settings;
  std::uint64_t now, phase_seed;
  const Parts* parts;
  Report<Kinds...>* report;
  Birth* births;
  MarkPiece* mark_pieces;
  std::size_t birth_room, mark_room;
  OneOfEach<Members<Kinds>...> kinds = {};

  template <class Kind>
  TROPISM_DEVICE const Members<Kind>& of() const {
    static_assert(is_among<Kind, Kinds...>, "This kind is not one of those that the World lists.");
    return static_cast<const Part<Members<Kind>>&>(kinds).value;
  }

  template <class Kind>
  TROPISM_DEVICE auto& counts() const {
    return report->of_kind[kind_index<Kind>];
  }

  template <class Type>
  TROPISM_DEVICE const Type& part() const {
    return static_cast<const Part<Type>&>(*parts).value;
  }

  /// As Pool::confine(). `whose` leads from the kind's name to the serial, in an error.
  template <class Kind>
  TROPISM_INLINE TROPISM_DEVICE void confine([[maybe_unused]] Kind& member,
                                             [[maybe_unused]] const char* whose,
                                             [[maybe_unused]] std::uint64_t serial) const {
    if constexpr (Agent<Kind>) {
      if (!grid.holds(member.position)) [[unlikely]] {
        if (!is_finite(member.position))
          refuse_position(of<Kind>().name, whose, serial, member.position);
        member.position = grid.space.confined(member.position);
      }
    }
    if constexpr (Sized<Kind>) {
      if (!is_sound(Box<dimension, Scalar>(member.bounds())))
        fail_anywhere(of<Kind>().name, whose, serial, " at step ", now,
                      ": bounds must be finite, with low <= high");
    }
  }

 private:
  [[noreturn]] TROPISM_INLINE TROPISM_DEVICE void refuse_position(const char* name,
                                                                  const char* whose,
                                                                  std::uint64_t serial,
                                                                  const Point& at) const {
    const char* const fault = ": position is not finite: (";
    if constexpr (dimension == 2) {
      fail_anywhere(name, whose, serial, " at step ", now, fault, at[0], ", ", at[1], ")");
    } else {
      fail_anywhere(name, whose, serial, " at step ", now, fault, at[0], ", ", at[1], ", ", at[2],
                    ")");
    }
  }
};

}  // namespace tropism::detail::gpu
