import { Bot, UserRoundPlus } from "lucide-react";
import { useNavigate } from "react-router";
import { CreateAgentDocument, CreateUserDocument } from "../api/generated";
import { useMutate } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { DialogButton } from "../ui/Dialog";
import { TextAreaField, TextField, textOf } from "../ui/Field";
import { AccessField, accessOf, GroupsField, groupsOf, GuestField, HandleField } from "./fields";

export function AddPerson() {
  const mutate = useMutate();
  const navigate = useNavigate();
  const add = async (form: FormData) => {
    const { createUser } = await mutate(CreateUserDocument, {
      input: {
        handle: textOf(form, "handle"),
        name: textOf(form, "name") || null,
        email: textOf(form, "email") || null,
        access: accessOf(form),
        guest: form.has("guest"),
        groups: groupsOf(form),
      },
    });
    if (createUser) await navigate(`/members/${createUser.user.id}`);
  };
  return (
    <DialogButton
      look="primary"
      button={
        <>
          <UserRoundPlus /> Add person
        </>
      }
      title="Add a person"
      submit="Add"
      onSubmit={add}
    >
      <HandleField />
      <TextField label="Name" name="name" />
      <TextField label="Email" name="email" type="email" />
      <AccessField initial="MEMBER" />
      <GuestField />
      <GroupsField />
    </DialogButton>
  );
}

export function AddAgent() {
  const { can } = useViewer();
  const mutate = useMutate();
  const navigate = useNavigate();
  const add = async (form: FormData) => {
    const { createAgent } = await mutate(CreateAgentDocument, {
      input: {
        handle: textOf(form, "handle"),
        name: textOf(form, "name") || null,
        description: textOf(form, "description"),
        instructions: textOf(form, "instructions"),
        guest: form.has("guest"),
        groups: can("ADMIN") ? groupsOf(form) : undefined,
      },
    });
    if (createAgent) await navigate(`/members/${createAgent.agent.id}`);
  };
  return (
    <DialogButton
      button={
        <>
          <Bot /> Add agent
        </>
      }
      title="Add an agent"
      submit="Add"
      onSubmit={add}
    >
      <HandleField />
      <TextField label="Name" name="name" />
      <TextField label="Description" name="description" />
      <TextAreaField label="Instructions" name="instructions" hint="A model’s system prompt." />
      <GuestField />
      {can("ADMIN") && <GroupsField />}
    </DialogButton>
  );
}
