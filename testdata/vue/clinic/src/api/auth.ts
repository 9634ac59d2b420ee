import type { User } from "@/types";

const ACCOUNTS: (User & { password: string })[] = [
  { username: "morgan", password: "Linden-4417", name: "Morgan Reyes", role: "admin" },
  { username: "ito", password: "Juniper-9052", name: "Dr. Ito", role: "doctor" },
  { username: "robin", password: "Hawthorn-2683", name: "Robin Clarke", role: "reception" },
];

export async function authenticate(username: string, password: string): Promise<User | undefined> {
  const account = ACCOUNTS.find((it) => it.username === username && it.password === password);
  return account && { username, name: account.name, role: account.role };
}
