#pragma once

#include <unsupported/Eigen/BVH>

namespace throng::detail {

/// Whether `test(object)` holds for an object of the tree. Only boxes for which `enters(box)` holds are
/// opened.
template <typename Tree, typename Enters, typename Test>
bool anyInTree(const Tree& tree, const Enters& enters, const Test& test) {
    struct {
        const Enters* enters;
        const Test* test;
        bool found = false;
        bool intersectVolume(const typename Tree::Volume& box) { return (*enters)(box); }
        bool intersectObject(const typename Tree::Object& object) { return found = (*test)(object); }
    } search{&enters, &test};
    Eigen::BVIntersect(tree, search);
    return search.found;
}

}  // namespace throng::detail
