import type { Appointment, Invoice, Patient } from "@/types";

const NAMES = [
  "Amara Okafor", "Bruno Keller", "Chen Wei", "Dalia Haddad", "Emil Novak", "Freya Lund",
  "Gopal Rao", "Hana Sato", "Ivan Petrov", "Julia Costa", "Kofi Mensah", "Lena Vogel",
];

export const DOCTORS = ["Dr. Ito", "Dr. Marsh", "Dr. Silva"];
export const SLOTS = ["09:00", "10:30", "13:00", "15:30"];

export function seed() {
  const patients: Patient[] = NAMES.map((name, index) => ({
    id: index + 1,
    name,
    phone: `202555${String(100 + index).padStart(4, "0")}`,
    email: `${name.split(" ")[0].toLowerCase()}@example.com`,
    insured: index % 3 !== 2,
    allergies: index % 4 === 0 ? ["Penicillin"] : [],
  }));
  const reasons = ["Check-up", "Back pain", "Vaccination", "Blood test", "Follow-up", "Cough"];
  const appointments: Appointment[] = reasons.map((reason, index) => ({
    id: index + 1,
    patientId: index + 1,
    doctor: DOCTORS[index % DOCTORS.length],
    time: SLOTS[index % SLOTS.length],
    reason,
    arrived: index === 1,
  }));
  const invoices: Invoice[] = [80, 145, 60, 210, 95].map((amount, index) => ({
    number: `INV-${1001 + index}`,
    patientId: index + 1,
    amount,
    paid: index % 2 === 1,
  }));
  return { patients, appointments, invoices };
}
