import { defineStore } from "pinia";

import { authenticate } from "@/api/auth";
import router from "@/router";
import { removeRoleRoutes } from "@/router/dynamic";
import type { Role, User } from "@/types";
import { load, save } from "@/utils/storage";

export const useSessionStore = defineStore("session", {
  state: () => ({ user: load<User | null>("user", null) }),
  getters: {
    isAdmin: (state) => state.user?.role === "admin",
    can: (state) => (roles?: Role[]) => !roles || (!!state.user && roles.includes(state.user.role)),
  },
  actions: {
    async signIn(username: string, password: string) {
      this.user = (await authenticate(username, password)) ?? null;
      save("user", this.user);
      return this.user !== null;
    },
    async signOut() {
      save("user", null);
      this.user = null;
      await router.replace("/login");
      removeRoleRoutes();
    },
  },
});
