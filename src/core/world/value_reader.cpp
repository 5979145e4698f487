#include "core/world/value_reader.hpp"

namespace actorfx::detail {

bool ValueReader::read_all(const WorldState& world, Actor actor, ActorValues& out) {
  const ActorSlot* slot = world.find(actor);
  if (slot == nullptr) {
    return false;
  }
  const Pool& pool = world.pools[slot->pool];
  values_.resize(pool.data->value_count + 1);  // One more, so that it is never null.
  world.read_values(*slot, values_.data());
  out = {&pool.material, pool.data, pool.owners[slot->row].seed,
         pool.data->active_instances(values_.data()), values_.data()};
  return true;
}

}  // namespace actorfx::detail
