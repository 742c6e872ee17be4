# Box2D 3 has another interface.
find_package(box2d CONFIG QUIET)
if(box2d_FOUND AND box2d_VERSION VERSION_GREATER_EQUAL 2.4 AND box2d_VERSION VERSION_LESS 3)
  set(libraries box2d::box2d)
else()
  set(missing "Box2D 2.4 (Debian's libbox2d-dev)")
endif()
