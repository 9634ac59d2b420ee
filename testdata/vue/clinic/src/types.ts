export type Role = "admin" | "doctor" | "reception";

export interface User {
  username: string;
  name: string;
  role: Role;
}

export interface Patient {
  id: number;
  name: string;
  phone: string;
  email: string;
  insured: boolean;
  allergies: string[];
}

export interface Appointment {
  id: number;
  patientId: number;
  doctor: string;
  time: string;
  reason: string;
  arrived: boolean;
}

export interface Invoice {
  number: string;
  patientId: number;
  amount: number;
  paid: boolean;
}

declare module "vue-router" {
  interface RouteMeta {
    /** A message key. */
    title?: string;
    public?: boolean;
    roles?: Role[];
  }
}
