#pragma once
// A world on a GPU. See docs/gpu.md.

#include <tropism/core/sums.hpp>
#include <tropism/gpu/detail/cuda_system.hpp>
#include <tropism/gpu/detail/host_system.hpp>
#include <tropism/gpu/detail/sums.hpp>
#include <tropism/gpu/detail/transfer.hpp>
#include <tropism/io/checkpoint.hpp>

namespace tropism {

namespace detail {
struct GpuDoor;
}

/// Members in a device's memory, which only code on that device can read.
template <class Kind>
struct DeviceSpan {
  const Kind* device_pointer = nullptr;
  std::size_t size = 0;
};

/// Gives the result that World<Kinds...> does. Use it as GpuWorld or HostGpuWorld.
///
/// It holds a World, whose members and marks fall behind while it steps. The functions that read
/// them fetch them first, so even those that are const are for one thread at a time.
template <class System, class... Kinds>
class BasicGpuWorld : public detail::worlds::AnyWorld<BasicGpuWorld<System, Kinds...>, Kinds...> {
  using Host = World<Kinds...>;
  using State = detail::State<Kinds...>;
  using Device = detail::gpu::DeviceCycle<System, Kinds...>;
  using First = std::tuple_element_t<0, std::tuple<Kinds...>>;
  static_assert(
      !requires { System::lacks_compiler; },
      "A GpuWorld needs nvcc: compile this file as CUDA, or use a HostGpuWorld.");
  static_assert((detail::gpu::check_gpu_kind<State, Kinds>() && ...));

 public:
  static constexpr int dimension = Host::dimension;
  using Scalar = typename Host::Scalar;
  using Vec = typename Host::Vec;

  /// `settings` and `parts` are those of World.
  template <class... Parts>
  explicit BasicGpuWorld(const WorldSettings& settings = {}, Parts... parts)
      : BasicGpuWorld(Host(settings, std::move(parts)...)) {}

  /// Goes on from `world`, whose handles stay good. If this throws, `world` is untouched.
  template <std::same_as<Host> Given>
  explicit BasicGpuWorld(Given&& world)  // NOLINT(bugprone-forwarding-reference-overload)
      : device_(open_device(world)), host_(std::forward<Given>(world)) {}

  /// The way back: `tp::World<Bird> world = std::move(gpu).to_world();`
  Host to_world() && { return std::move(fetched()); }

  /// Returns `use(world)`, where `world` is this one as a World, to query, edit or step. Every
  /// member is fetched first, and sent again for the next step.
  template <class Use>
  decltype(auto) on_host(Use&& use) {
    fetched();
    newest_ = Newest::host;
    return use(host_);
  }

  /// It sends this member alone. To have a handle, add it in on_host().
  template <class Kind>
  void add(Kind member) {
    const std::size_t limit = host_.world_settings().max_population;
    if (newest_ == Newest::host || count() >= limit || host_.count() >= limit) {
      on_host([&](Host& world) { world.add(std::move(member)); });
      return;
    }
    auto& pool = device_->template pool<Kind>();
    pool.members.reserve(std::size_t{pool.size} + 1, pool.size);
    state().christen(member);
    detail::gpu::upload_one(member, pool);
    newest_ = Newest::device;
  }

  /// A step that throws leaves the world as it was before it.
  void step() {
    detail::Cycle(state()).validate();
    sent().step(state());
    newest_ = Newest::device;
  }

  /// The kind's living members, in no reproducible order. They last until the world next changes.
  template <class Kind = First>
  DeviceSpan<Kind> storage(KindTag<Kind> = {}) {
    auto& pool = sent().template pool<Kind>();
    if (pool.size != pool.living) device_->template sort<Kind>(state());
    device_->system.wait();
    return {pool.members.lend(), pool.size};
  }

  /// These are those of World, and copy nothing.
  std::size_t count() const { return (count(kind<Kinds>) + ...); }

  template <class Kind>
  std::size_t count(KindTag<Kind> tag) const {
    return newest_ == Newest::host ? host_.count(tag) : device_->template pool<Kind>().living;
  }

  std::size_t count_awake() const {
    if (newest_ == Newest::host) return host_.count_awake();
    return (std::size_t{device_->template pool<Kinds>().awake} + ...);
  }

  std::size_t mark_count() const { return host_.mark_count() + device_->mark_count; }

  void clear_marks() {
    host_.clear_marks();
    device_->mark_piece_count = device_->mark_count = 0;
  }

  /// These are those of World too. The first after a step fetches every member and new mark.
  template <class Kind = First>
  Members<Kind> all(KindTag<Kind> tag = {}) const {
    return fetched().all(tag);
  }

  template <class Kind>
  const Kind* find(Handle<Kind> handle) const {
    return fetched().find(handle);
  }

  std::uint64_t hash() const { return fetched().hash(); }

  void for_each_figure(Scene::Visitor visit) const { fetched().for_each_figure(visit); }
  void for_each_shapeless(Scene::MemberVisitor visit) const { fetched().for_each_shapeless(visit); }
  std::vector<KindCount> kind_counts() const { return fetched().kind_counts(); }
  static std::string_view kind_name(std::uint32_t index) { return Host::kind_name(index); }

 private:
  friend struct detail::GpuDoor;
  friend detail::worlds::AnyWorld<BasicGpuWorld, Kinds...>;
  enum class Newest { host, device, both };

  static void require_own_streams(const Host& world) {
    if (world.world_settings().rng == Rng::java)
      detail::fail({"Rng::java is one sequential stream, so it cannot run on a GPU"});
  }

  static std::unique_ptr<Device> open_device(const Host& world) {
    require_own_streams(world);
    return std::make_unique<Device>();
  }

  State& state() const { return detail::WorldDoor::state(host_); }

  Device& sent() {
    if (newest_ == Newest::host) {
      require_own_streams(host_);
      detail::Cycle(state()).check();
      (detail::gpu::upload(state().template pool<Kinds>(), device_->template pool<Kinds>()), ...);
      newest_ = Newest::both;
    }
    return *device_;
  }

  Host& fetched() const {
    if (newest_ == Newest::device) {
      (detail::gpu::download(device_->template pool<Kinds>(), state().template pool<Kinds>(),
                             state().ranking),
       ...);
      detail::gpu::download_marks(*device_, state());
      detail::Cycle(state()).tidy();
      newest_ = Newest::both;
    }
    return host_;
  }

  std::unique_ptr<Device> device_;
  mutable Host host_;
  mutable Newest newest_ = Newest::host;  ///< where the members are up to date
};

/// On the thread's current CUDA device.
template <class... Kinds>
using GpuWorld = BasicGpuWorld<detail::gpu::CudaSystem, Kinds...>;

/// The same code on one thread of the CPU, with any compiler: for debugging, and for tests.
template <class... Kinds>
using HostGpuWorld = BasicGpuWorld<detail::gpu::HostSystem, Kinds...>;

namespace detail {

struct GpuDoor {
  static auto& device(const auto& world) { return *world.device_; }
  static const auto& fetched(const auto& world) { return world.fetched(); }
};

template <class System, class... Kinds>
struct CheckpointDoor<BasicGpuWorld<System, Kinds...>> {
  using Plain = CheckpointDoor<World<Kinds...>>;
  static constexpr bool can_save = Plain::can_save;

  static void save(CheckpointTarget target, const BasicGpuWorld<System, Kinds...>& world,
                   std::string_view note) {
    Plain::save(target, GpuDoor::fetched(world), note);
  }

  static BasicGpuWorld<System, Kinds...> load(CheckpointSource source, const WorldSettings& given) {
    return BasicGpuWorld<System, Kinds...>(Plain::load(source, given));
  }
};

}  // namespace detail

/// As for a World. `term` is a data member, or a TROPISM_DEVICE lambda or function object that
/// holds plain values. Only the total is copied back.
template <class System, class... Kinds, class Kind, class Term>
detail::SumFor<Term, Kind> sum_of(BasicGpuWorld<System, Kinds...>& world, KindTag<Kind> tag,
                                  const Term& term) {
  constexpr bool is_fit = std::is_member_object_pointer_v<Term> ||
                          (std::is_class_v<Term> && detail::gpu::can_be_launched<Term>());
  static_assert(is_fit,
                "On a GPU, the term of a sum must be a data member, or a lambda marked as in `[] "
                "TROPISM_DEVICE(const Kind& member)`.");
  if constexpr (is_fit) {
    const DeviceSpan<Kind> members = world.storage(tag);
    auto& device = detail::GpuDoor::device(world);
    detail::SumFor<Term, Kind> total;
    int axis = 0;
    for (ExactSum& sum : detail::axes_of(total))
      sum = detail::gpu::add_terms(device.system, members.device_pointer, members.size,
                                   detail::gpu::as_function(term), axis++, device.partial_sums);
    return total;
  } else {
    return {};
  }
}

}  // namespace tropism
