import type { Router } from "vue-router";

import { useSessionStore } from "@/stores/session";
import { addRoleRoutes } from "./dynamic";
import { RouteName } from "./names";

export function installGuards(router: Router) {
  router.beforeEach((to) => {
    const session = useSessionStore();
    if (!session.user) {
      return to.meta.public || { name: RouteName.Login, query: { redirect: to.fullPath } };
    }
    if (to.name === RouteName.Login) return "/dashboard";
    // The address was matched before these routes existed, so match it again.
    if (addRoleRoutes(router, session.user.role)) return to.fullPath;
    if (!session.can(to.meta.roles)) return "/forbidden";
    return true;
  });
}
