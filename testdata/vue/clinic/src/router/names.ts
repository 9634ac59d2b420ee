export enum RouteName {
  Shell = "shell",
  Login = "login",
  Dashboard = "dashboard",
  Patients = "patients",
  Patient = "patient",
  PatientVisits = "patient-visits",
  PatientEdit = "patient-edit",
  Confirmation = "confirmation",
  Invoice = "invoice",
}
